import Canvas
import Content
import Gestures
import Keymap
import Learning
import Platform
import UnicodeText

/// A deck's reading options, with the cards that they give shown as they change.
final class ReadingOptionsPanel: Screen {
  private static let columnKeys: [ReadingOptions.Key] = [.question, .answer, .pronunciation]
  private static let separators: [String] = ["tab", "comma", "semicolon", "pipe", "colon", "dash", "="]
  private static let formats: [String] = "csv tsv list quizlet markdown headings slides details choices logseq org yaml"
    .words
  private static let encodings: [String] = [
    "WINDOWS-1252", "CP932", "GB18030", "EUC-KR", "WINDOWS-1251", "UTF-16LE",
  ]

  private let context: Context
  private let deck: String
  /// Why kuchi opened the panel by itself; nil if the learner opened it.
  private let doubt: Doubt?
  private let form: Form = Form()
  private var options: ReadingOptions
  private var preview: Result<ParsedDeck, any Error> = .success(ParsedDeck(format: .text))
  /// The columns of the last reading that worked, so that a wrong choice can be stepped away from.
  private var columns: [ParsedDeck.Column] = []

  init(_ context: Context, deck: String, doubt: Doubt? = nil) throws {
    self.doubt = doubt
    self.context = context
    self.deck = deck
    options = try context.library.deckEditor.readingOptions(for: deck)
    if doubt == .firstChoice { options[.firstChoice] = "0" }
    read()
  }

  var field: LineEditor? { form.field }

  var keymap: [Binding] {
    guard field == nil else { return form.keymap(rows) }
    let accept =
      doubt == nil ? Binding(.save, "save", rank: 0, run: save) : Binding(.accept, "accept", rank: 0, run: save)
    let cancel = Binding(.cancel, "cancel", rank: 0, run: cancel)
    return [accept] + form.keymap(rows).filter { doubt == nil || $0.action != .proceed } + [cancel]
  }

  func move(by step: Int) -> Bool { form.move(by: step, rows: rows) }

  func layOut(in area: Rect, scene: inout Scene) {
    var inner = scene.box(title: "File layout of \(deck)", in: area.centered(width: 72, height: doubt == nil ? 18 : 21))
    if let question, inner.height > 12 {
      let lines = scene.wrap(StyledText(question), width: inner.width)
      scene.lines("question", lines, in: inner.row(0, height: lines.count), .left, scene.theme.text)
      inner = inner.dropping(rows: lines.count + 1)
    }
    let rows = rows
    let height = min(rows.count, inner.height - 3)
    form.layOut(rows, in: inner.row(0, height: height), context: context, scene: &scene)
    let below = inner.dropping(rows: height + (inner.height > 10 ? 1 : 0))
    switch preview {
    case .failure(let error):
      let lines = scene.wrap(StyledText("\(error)"), width: below.width)
      scene.lines("trouble", lines, in: below, .left, scene.theme.bad)
    case .success(let parsed): layOutPreview(parsed, in: below, scene: &scene)
    }
  }

  private var question: String? {
    switch doubt {
    case nil: nil
    case .unsure: "kuchi had to guess how this file is laid out. Are these your cards?"
    case .firstChoice:
      "The answers are numbers. Do they count from 0 or 1, or not at all? Pick what makes those below right."
    case .misfit(let reason): "The file no longer fits how it was read: \(reason). Read it like this from now on?"
    }
  }

  private func layOutPreview(_ parsed: ParsedDeck, in frame: Rect, scene: inout Scene) {
    let facts = [parsed.format.name, counted(parsed.cards.count, "card"), counted(parsed.problems.count, "problem")]
    scene.text("summary", facts.joined(separator: " · "), in: frame.row(0), .left, scene.theme.accent)
    let lines = parsed.cards.prefix(frame.height).map { card in
      TextLine(Self.describe(card.challenge), fitting: frame.width, reorders: scene.reordersText)
    }
    scene.lines("preview", lines, in: frame.dropping(rows: 1), .left, scene.theme.text)
  }

  private static func describe(_ challenge: Challenge) -> String {
    // The answer must stay in sight.
    var front = challenge.questionLine.count > 40 ? challenge.questionLine.prefix(39) + "…" : challenge.questionLine
    if let pronunciation = challenge.pronunciation { front += " (\(pronunciation))" }
    return "\(front)  →  \(challenge.answerLine)"
  }

  /// The deck as the current options read it; nil while they cannot read the file.
  private var parsed: ParsedDeck? { try? preview.get() }

  private var rows: [Form.Row] {
    let hasHeader = columns.contains { $0.name != nil }
    let isCounted = doubt == .firstChoice || options[.firstChoice] != nil
    return (isCounted ? [row(.firstChoice, choices: ["0", "1", "none"], shown: options[.firstChoice] ?? "?")] : []) + [
      columnRow(.question, role: .question),
      columnRow(.answer, role: .answer),
      columnRow(.pronunciation, role: .pronunciation),
      typedRow(.separator, choices: Self.separators, shown: options[.separator] ?? guessedSeparator),
      row(.header, choices: ["yes", "no"], shown: options[.header] ?? (hasHeader ? "yes" : "no")),
      row(.format, choices: Self.formats, shown: options[.format] ?? parsed?.format.name ?? "?"),
      typedRow(.encoding, choices: Self.encodings, shown: options[.encoding] ?? parsed?.encoding ?? "?"),
    ]
  }

  private var guessedSeparator: String {
    guard let separator = parsed?.separator else { return "none" }
    return separator == "\t" ? "tab" : "'\(separator)'"
  }

  /// Returns an option's row, which steps through `choices` and, except for `firstChoice`, the automatic guess.
  private func row(_ key: ReadingOptions.Key, choices: [String], shown: String) -> Form.Row {
    let label = key == .pronunciation ? "pronunciation" : key.rawValue.substituting("-", " ")
    let value = options[key] == nil ? "auto: \(shown)" : shown
    var row = Form.Row(label: label, value: value, text: options[key] ?? "")
    row.step = { [self] step in
      let all: [String?] = (key == .firstChoice ? [] : [nil]) + choices
      choose(all.cycled(from: options[key], by: step), for: key)
    }
    return row
  }

  private func typedRow(_ key: ReadingOptions.Key, choices: [String], shown: String) -> Form.Row {
    var row = row(key, choices: choices, shown: shown)
    row.commit = { [self] text in
      choose(text.nonEmpty, for: key)
      return true
    }
    return row
  }

  private func columnRow(_ key: ReadingOptions.Key, role: ParsedDeck.Role) -> Form.Row {
    var choices = columns.indices.map { String($0 + 1) }
    if key == .pronunciation { choices.append("none") }
    guard let index = columnIndex(for: key, role: role) else { return row(key, choices: choices, shown: "none") }
    let name = columns[safe: index]?.name ?? ""
    return row(key, choices: choices, shown: "\(index + 1) \(name)".trimmed)
  }

  /// The column that was chosen, or else the one that was guessed.
  private func columnIndex(for key: ReadingOptions.Key, role: ParsedDeck.Role) -> Int? {
    if let chosen = options[key], let number = Int(chosen) { return number - 1 }
    return columns.firstIndex { $0.role == role }
  }

  private func choose(_ value: String?, for key: ReadingOptions.Key) {
    if key == .separator {
      // Another separator makes other columns.
      for column in Self.columnKeys { options[column] = nil }
    } else if Self.columnKeys.contains(key) {
      // A column can have only one role.
      for column in Self.columnKeys where options[column] == value { options[column] = nil }
    }
    options[key] = value
    read()
  }

  private func read() {
    preview = Result { try context.library.deckEditor.preview(deck: deck, options: options) }
    if let parsed { columns = parsed.columns }
  }

  /// Closes the panel without the changes. An unsure guess is saved as it was, so that it is not asked about again.
  private func cancel() {
    if doubt == .unsure {
      context.attempt {
        _ = try context.library.deckEditor.setReadingOptions(
          context.library.deckEditor.readingOptions(for: deck), for: deck, at: context.now)
      }
    }
    context.navigation.closePanel()
  }

  private func save() {
    guard let parsed, !parsed.cards.isEmpty else {
      context.notice = "These options give no cards. Change them, or cancel."
      return
    }
    context.attempt {
      try context.takeStep { try $0.deckEditor.setReadingOptions(options, for: deck, at: context.now) }
      context.navigation.closePanel()
    }
  }
}
