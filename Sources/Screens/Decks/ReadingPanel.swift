import Canvas
import Gestures
import Learning
import Platform
import UnicodeText

/// A deck's reading options, with the cards that they give shown as they change.
final class ReadingPanel: Screen {
  private let context: Context
  private let deck: String
  private let saved: Command
  private let form: Form = Form()
  private var options: ReadingOptions
  private var preview: Result<DeckReading, any Error> = .success(DeckReading(format: ""))
  /// The columns of the last reading that worked, so that a wrong choice can be stepped away from.
  private var columns: [DeckReading.Column] = []

  init(_ context: Context, deck: String, saved: @escaping Command) throws {
    (self.context, self.deck, self.saved) = (context, deck, saved)
    options = try context.library.readingOptions(for: deck)
    read()
  }

  var field: LineEditor? { form.field }

  var keymap: [Binding] {
    guard field == nil else { return form.keymap(rows) }
    return [Binding(["s"], "save", help: "", rank: 0) { [self] in save() }] + form.keymap(rows)
      + [Binding([.escape], "cancel", help: "", rank: 0) { [context] in context.panel = nil }]
  }

  func move(by step: Int) -> Bool { form.move(by: step, rows: rows) }

  func layOut(in area: Rect, scene: inout Scene) {
    let inner = scene.box(title: "Reading \(deck)", in: area.centered(width: 72, height: 17))
    let height = min(rows.count, inner.height - 3)
    form.layOut(rows, in: inner.row(0, height: height), context: context, scene: &scene)
    let below = inner.dropping(rows: height + (inner.height > 10 ? 1 : 0))
    switch preview {
    case .failure(let error):
      scene.lines(
        "trouble", scene.wrap(StyledText("\(error)"), width: below.width), in: below, .left, scene.theme.bad)
    case .success(let reading):
      let summary =
        "\(reading.format) · \(counted(reading.cards.count, "card")) · \(counted(reading.problems.count, "problem"))"
      scene.text("summary", summary, in: below.row(0), .left, scene.theme.accent)
      let cards = reading.cards.prefix(below.height).map { card in
        TextLine(
          card.challenge.questionLine + (card.challenge.pronunciation.map { " (\($0))" } ?? "") + "  →  "
            + card.challenge.answerLine, fitting: below.width, reorders: scene.reordersText)
      }
      scene.lines("preview", cards, in: below.dropping(rows: 1), .left, scene.theme.text)
    }
  }

  private var rows: [Form.Row] {
    let numbers = columns.indices.map { String($0 + 1) }
    let guess = try? preview.get()
    func name(of column: Int?) -> String {
      column.map { "\($0 + 1) \(columns[safe: $0]?.name ?? "")".trimmed } ?? "none"
    }
    func row(_ key: ReadingOptions.Key, _ choices: [String], shown: String, isTyped: Bool = false) -> Form.Row {
      var row = Form.Row(
        label: key == .reading ? "pronunciation" : key.rawValue, value: options[key] == nil ? "auto: \(shown)" : shown,
        text: options[key] ?? "")
      row.step = { [self] step in
        let all: [String?] = [nil] + choices
        choose(all.cycled(from: options[key], by: step), for: key)
      }
      guard isTyped else { return row }
      row.commit = { [self] text in
        choose(text.nonEmpty, for: key)
        return true
      }
      return row
    }
    func column(_ key: ReadingOptions.Key, _ role: DeckReading.Role) -> Form.Row {
      row(
        key, numbers + (key == .reading ? ["none"] : []),
        shown: name(of: options[key].flatMap { Int($0) }.map { $0 - 1 } ?? columns.firstIndex { $0.role == role }))
    }
    let separator = options[.separator] ?? guess?.separator.map { $0 == "\t" ? "tab" : "'\($0)'" } ?? "none"
    return [
      column(.question, .question), column(.answer, .answer), column(.reading, .pronunciation),
      row(.separator, ["tab", "comma", "semicolon", "pipe", "colon", "dash", "="], shown: separator, isTyped: true),
      row(.header, ["yes", "no"], shown: options[.header] ?? (columns.contains { $0.name != nil } ? "yes" : "no")),
      row(
        .encoding, ["WINDOWS-1252", "SHIFT_JIS", "GB18030", "EUC-KR", "WINDOWS-1251", "UTF-16LE"],
        shown: options[.encoding] ?? guess?.encoding ?? "?", isTyped: true),
    ]
  }

  private func choose(_ value: String?, for key: ReadingOptions.Key) {
    let columnKeys: [ReadingOptions.Key] = [.question, .answer, .reading]
    // A column can have only one role, and another separator makes other columns.
    for other in columnKeys where key == .separator || (columnKeys.contains(key) && options[other] == value) {
      options[other] = nil
    }
    options[key] = value
    read()
  }

  private func read() {
    preview = Result { try context.library.preview(deck: deck, options: options) }
    if case .success(let reading) = preview { columns = reading.columns }
  }

  private func save() {
    guard (try? preview.get())?.cards.isEmpty == false else {
      context.notice = "These options give no cards. Change them, or cancel."
      return
    }
    context.attempt { try context.library.setReadingOptions(options, for: deck) }
    context.panel = nil
    saved()
  }
}
