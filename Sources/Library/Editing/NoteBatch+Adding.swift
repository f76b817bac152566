import Anki
import Content
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Making new notes in a store.
extension NoteBatch {
  /// Returns an empty draft for a new note. Unless the target names a type, it has the type that the deck uses most.
  func draft(for target: Target) throws -> Draft {
    let (store, types) = try open(target.store)
    let (here, anywhere) = (try store.uses(inDeck: target.deck), try store.uses(inDeck: nil))
    let names = types.keys.filter { !NoteType.isOwn($0) }.sorted {
      (here[$1] ?? 0, anywhere[$1] ?? 0, $0) < (here[$0] ?? 0, anywhere[$0] ?? 0, $1)
    }
    let type = try type(named: target.type ?? names.first ?? "", in: target.store)
    var draft = Draft(
      card: nil, fields: type.fields(holding: NoteText(fields: [], tags: []), ordinal: 0),
      preview: type.preview(ordinal: nil, mediaFolder: mediaFolder(of: target.store)))
    (draft.noteType, draft.noteTypes) = (type.name, names)
    return draft
  }

  /// Makes a new note with its cards, and returns it. `media` are the files that its fields name, which are copied into
  /// the store's media folder.
  @discardableResult
  func add(_ given: [Field], media: [Media] = [], to target: Target, guid: String? = nil) throws -> StoredNote {
    let fields = try attaching(to: given, in: target.store)
    let type =
      try target.type.map { try self.type(named: $0, in: target.store) } ?? plainestType(for: fields, in: target.store)
    var text = try type.text(fitting: fields, isChosen: target.type != nil)
    for (old, new) in try copy(media, into: target.store) {
      text.fields = text.fields.map {
        $0.substituting("\"\(old)\"", "\"\(new)\"").substituting("[sound:\(old)]", "[sound:\(new)]")
      }
    }
    let store = try open(target.store).store
    if guid == nil, let twin = try store.note(ofType: type.name, withFields: text.fields) {
      throw Failure("\(twin.note.deck) has this note already; nothing was added")
    }
    var note = StoredNote(guid: guid ?? "k" + String(random.next(), radix: 36), type: type.name, text: text)
    (note.base, note.edited) = (.nothing, now.milliseconds / 1000)
    lastNoteID = max(now.milliseconds, try (lastNoteID ?? store.editedNotes().compactMap(\.ankiID).max() ?? 0) + 1)
    note.ankiID = lastNoteID
    try makeCards(of: &note, type: type, after: nil, in: target.store, deck: target.deck)
    put(note, in: target.store)
    return note
  }

  /// Copies a card's note from one of the learner's own files into a store, and links the cards so that they keep their
  /// histories.
  func copy(
    _ card: FlashCard, from editor: FileEditor, adding tags: [String] = [], to target: Target, guid: String? = nil
  ) throws {
    for (place, portable) in try editor.portableNotes(of: card).enumerated() {
      let media = portable.cards.flatMap(\.challenge.media).filter { !$0.isOnWeb }
      for item in media {
        guard !item.isMasked || portable.fields.contains(where: \.isMasks),
          case .success = MediaFiles.pathIfCopyable(item, within: catalog.reach(ofFile: card.origin.file))
        else {
          throw Failure(
            "'\(item.name)' cannot go with the card into Anki", file: card.origin.file, line: card.origin.line)
        }
      }
      let fields = portable.fields + [Field(.tags, tags.joined(separator: " "))]
      let note = try add(fields, media: media, to: target, guid: place == 0 ? guid : nil)
      for (old, new) in zip(portable.cards, note.cards) {
        let key = catalog.part(inFile: old.origin.file)?.part.source.optionsKey ?? ""
        entries += [
          (.link(new.name), old.id, old.id.isHash ? CardText(old, optionsKey: key) : nil),
          (.link(old.id), new.name, nil),
        ]
      }
    }
  }

  private func type(named name: String, in store: String) throws -> NoteType {
    let types = try open(store).types
    guard let type = types[name] ?? types.values.first(where: { $0.name.caseFolded == name.caseFolded }) else {
      throw Failure("there is no note type '\(name)'; there is: \(types.keys.sorted().joined(separator: ", "))")
    }
    return type
  }

  /// Returns the note type that best fits the fields: the one that lacks the fewest of those named, then has the fewest
  /// cards and fields, and then is used most.
  private func plainestType(for fields: [Field], in path: String) throws -> NoteType {
    let (store, types) = try open(path)
    let (isCloze, named) = (
      fields.contains(where: \.isCloze), fields.filter { $0.isKnownByName && !$0.text.isEmpty }.map(\.name.caseFolded)
    )
    let uses = try self.uses[path] ?? store.uses(inDeck: nil)
    self.uses[path] = uses
    if fields.contains(where: \.isMasks) {
      guard
        let type = types.values.filter(OcclusionNote.isType).max(by: {
          (uses[$0.name] ?? 0, $1.id) < (uses[$1.name] ?? 0, $0.id)
        })
      else {
        throw Failure("Anki has no Image Occlusion note type here; add it there, under Tools, Manage Note Types")
      }
      return type
    }
    let fitting = types.values.filter { type in
      let sides = type.sideFields(ofCard: 0)
      return type.isCloze == isCloze && sides.question != nil && (isCloze || sides.answer != nil)
        && !NoteType.isOwn(type.name) && !OcclusionNote.isType(type)
    }
    func rank(_ type: NoteType) -> (Int, Int, Int, Int, Int) {
      (
        Set(named).subtracting(type.fields.map(\.caseFolded)).count, type.templates.count, type.fields.count,
        -uses[type.name, default: 0], type.id
      )
    }
    guard let type = fitting.min(by: { rank($0) < rank($1) }) else {
      throw Failure(
        "no note type there is for \(isCloze ? "clozes" : "a question and an answer"); choose one with --type")
    }
    return type
  }

  /// Returns the fields with their attached pictures named in their text, and queues the pictures for copying.
  func attaching(to fields: [Field], in store: String) throws -> [Field] {
    let folder = mediaFolder(of: store)
    return try attachments[store, default: Attachments(mediaFolder: folder)].placed(in: fields)
  }

  /// Queues media for copying into a store's media folder, and returns each file's old and new name.
  private func copy(_ media: [Media], into store: String) throws -> [(old: String, new: String)] {
    let folder = mediaFolder(of: store)
    return try media.uniqued().map { item in
      guard let source = MediaFiles.locate(item) else { throw Failure("no such file; check the path", file: item.name) }
      return (
        item.name.substituting("&", "&amp;"),
        try attachments[store, default: Attachments(mediaFolder: folder)].copy(source)
      )
    }
  }
}
