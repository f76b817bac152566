import Canvas
import Content
import Platform
import UnicodeText

/// Asks for one line of text, with suggestions under it. If the text is refused, the reason is shown and it stays open.
final class PromptPanel: Screen {
  private static let mostRows: Int = 10

  private let context: Context
  private let title: String
  private let advice: String
  private let verb: String
  private let suggest: ((String) -> [String])?
  private let commit: (String) throws -> Void
  private let list: RowList = RowList()
  private var editor: LineEditor
  private var suggestions: (text: String, items: [String])?
  private var isInList: Bool = false
  private var trouble: String?
  /// Whether picking a suggestion only puts it in the field, as it does for a folder.
  var onlyCompletes: (String) -> Bool = { _ in false }

  init(
    _ context: Context, title: String, advice: String, verb: String, text: String = "",
    suggest: ((String) -> [String])? = nil, commit: @escaping (String) throws -> Void
  ) {
    self.context = context
    self.title = title
    self.advice = advice
    self.verb = verb
    self.suggest = suggest
    self.commit = commit
    editor = LineEditor(text)
  }

  /// Asks for one of `names`, by all or part of it.
  static func choosing(
    among names: [String], _ context: Context, title: String, advice: String, verb: String, refusal: String,
    choose: @escaping (String) throws -> Void
  ) -> PromptPanel {
    PromptPanel(context, title: title, advice: advice, verb: verb, suggest: matching(names)) { text in
      let exact = names.contains(text) ? text : names.first { $0.caseFolded == text.caseFolded }
      guard let name = exact ?? matching(names)(text).first else { throw Failure(refusal) }
      try choose(name)
    }
  }

  /// Suggests those of `names` that have the text in them.
  static func matching(_ names: [String]) -> (String) -> [String] {
    { text in names.filter { text.trimmed.isEmpty || $0.searchFolded.includes(text.trimmed.searchFolded) } }
  }

  var field: LineEditor? { editor }

  var keymap: [Binding] {
    let picked = isInList ? items[safe: list.selected] : nil
    let accept = Binding(.accept, picked == nil ? verb : "choose", rank: 0) { [self] in
      if let picked { pick(picked) } else { finish(editor.text) }
    }
    let complete = (picked ?? items.first).map { item in
      Binding(.nextField, "complete", rank: 1) { [self] in editor = LineEditor(item) }
    }
    return [accept] + [complete].compactMap { $0 } + [
      Binding(.cancel, "cancel", rank: 0, run: context.navigation.closePanel)
    ]
  }

  func prepare() {
    guard suggestions?.text != editor.text else { return }
    suggestions = (editor.text, suggest?(editor.text) ?? [])
    (isInList, list.selected, trouble) = (false, 0, nil)
  }

  func move(by step: Int) -> Bool {
    if isInList, list.move(by: step, count: items.count) { return true }
    guard isInList ? step < 0 : step > 0 && !items.isEmpty else { return false }
    isInList.toggle()
    return true
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let width = min(area.width, 72)
    let lines = scene.wrap(StyledText(trouble ?? advice), width: width - 4).prefix(max(1, area.height - 6))
    let height = 3 + lines.count + (suggest == nil ? 0 : Self.mostRows + 1)
    let inner = scene.box(title: title, in: area.centered(width: width, height: height))
    editor.layOut("prompt", in: inner.row(0), scene: &scene)
    let style = trouble == nil ? scene.theme.muted : scene.theme.bad
    scene.lines("advice", Array(lines), in: inner.row(1, height: lines.count), .left, style)
    guard suggest != nil else { return }
    scene.isFocused = scene.isFocused && isInList
    let frame = inner.dropping(rows: 1 + lines.count + (area.isRoomy ? 1 : 0)).inset(columns: -1)
    list.layOut("suggestions", count: items.count, in: frame, context: context, scene: &scene) { index in
      RowList.Row(title: items[index].keepingEnd(width: frame.width - 3))
    } tap: { [self] index, _ in
      pick(items[index])
    }
  }

  private var items: [String] { suggestions?.items ?? [] }

  private func pick(_ item: String) {
    editor = LineEditor(item)
    prepare()
    if !onlyCompletes(item) { finish(item) }
  }

  /// Commits the text, and reopens the panel if that fails. The panel closes first, since `commit` may open another.
  private func finish(_ text: String) {
    context.navigation.closePanel()
    do {
      try commit(text.trimmed)
    } catch {
      trouble = "\(error)"
      context.navigation.open(self)
    }
  }
}
