import Anki
import Content
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Finds the pictures that the learner attaches, and keeps the masks that they draw.
package struct PictureMaker: PictureMaking {
  private static let defaultDeck: String = "My pictures"

  private let home: Home
  private let history: HistoryStore
  private let editor: CardEditor
  private let destinations: DestinationFinder
  private let batches: BatchMaker

  init(home: Home, history: HistoryStore, editor: CardEditor, destinations: DestinationFinder, batches: BatchMaker) {
    (self.home, self.history, self.editor) = (home, history, editor)
    (self.destinations, self.batches) = (destinations, batches)
  }

  package func isPicture(_ typed: String) -> Bool {
    let path = home.path(typed: typed)
    return Media.pictureSuffixes.contains(Path.suffix(of: path)) && Files.status(of: path).isRegular
  }

  package func picture(at typed: String) throws -> String {
    guard !typed.trimmed.isEmpty else { return try picture(at: ClipboardPicture(home: home).file()) }
    let path = home.path(typed: typed)
    guard Files.exists(path) else { throw Failure("no such file; check the path", file: path) }
    guard isPicture(path), MediaSignature.matches(fileAt: path) else {
      throw Failure("is not a picture; name one, such as a .png or a .jpg", file: path)
    }
    guard Files.status(of: path).size <= InputLimits.pictureBytes else {
      throw Failure("is over the limit of \(byteSize(InputLimits.pictureBytes)); shrink it", file: path)
    }
    return "\(Path.resolved(Path.folder(of: path)))/\(Path.name(of: path))"
  }

  package func labelReader() throws -> any LabelReading { try Tesseract(scratch: home.scratch) }

  package func deck(forMasksIn given: String?) -> String {
    guard let deck = given else { return Self.defaultDeck }
    guard let destination = try? destinations.destination(for: deck, holding: .masks) else {
      return Self.defaultDeck
    }
    let takesMasks =
      destination.target() != nil
      || (try? destination.editor(in: batches.editBatch()))?.takesMasks == true
    guard !takesMasks else { return deck }
    return destination.source?.kind == .builtIn
      ? Self.defaultDeck : DeckName.levels(of: deck).joined(separator: " ") + " pictures"
  }

  package func masks(of card: FlashCard) throws -> MaskDraft {
    let note = try editor.draft(of: card)
    guard let path = card.challenge.question.media.first(where: \.isMasked).flatMap(MediaFiles.locate) else {
      throw Failure("Its picture is missing.")
    }
    guard var sheet = try note.fields.lazy.compactMap(Self.sheet).first else {
      throw Failure("These masks can only be changed where they were made.")
    }
    for (number, labels) in OcclusionNote.labels(in: note.fields[safe: OcclusionNote.commentsPlace]?.text ?? "") {
      let places = sheet.covers.indices.filter { sheet.covers[$0].number == number }
      for (place, label) in zip(places, labels) { sheet.covers[place].label = label }
    }
    let guid = card.id.guid.guid
    sheet.lastNumber =
      try (1...InputLimits.clozesInNote).last {
        try !history.events(of: CardID(guid: guid, ordinal: $0 - 1)).isEmpty
      } ?? 0
    return MaskDraft(path: path, sheet: sheet, note: note)
  }

  package func save(_ draft: MaskDraft, heading: String, to deck: String, at now: Moment) throws -> Step {
    var sheet = draft.sheet
    guard !sheet.numbers.isEmpty else { throw Failure("Draw a mask first.") }
    guard let note = draft.note else {
      var random = history.splitRandom()
      sheet.name = String(random.next() >> 12, radix: 36)
      var question = Field(.question, heading)
      question.pictures = [draft.path]
      return try editor.add([[question, Self.field(of: sheet)]], to: deck, type: nil, at: now)
    }
    var fields = try note.fields.map { field in
      guard try Self.sheet(in: field) != nil else { return field }
      return field.isMasks
        ? Self.field(of: sheet) : Field(field.role, name: field.name, OcclusionNote.shapes(of: sheet), markup: .html)
    }
    let comments = OcclusionNote.commentsPlace
    if fields[safe: comments]?.markup == .html {
      fields[comments].text = OcclusionNote.comments(fields[comments].text, withLabelsOf: sheet)
    } else if !fields.contains(where: \.isMasks), sheet.covers.contains(where: { !$0.label.isEmpty }) {
      throw Failure("Its note type has no Comments field for the labels. Empty them, or add one in Anki.")
    }
    return try editor.save(fields, over: note, at: now)
  }

  private static func field(of sheet: MaskSheet) -> Field {
    Field(.ignored, name: Field.masks.name, MaskLines.text(of: sheet))
  }

  private static func sheet(in field: Field) throws -> MaskSheet? {
    try field.isMasks ? MaskLines.sheet(in: field.text) : OcclusionNote.sheet(in: field.text)
  }
}
