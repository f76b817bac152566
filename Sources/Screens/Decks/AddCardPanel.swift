import Canvas
import Gestures
import Learning
import UnicodeText

/// Three fields for a new card. It stays open, for adding several.
final class AddCardPanel: Screen {
  private static let labels: [String] = ["Question", "Answer", "Pronunciation (optional)"]

  private let context: Context
  private let deck: String
  private let added: Command
  private var fields: [LineEditor] = labels.map { _ in LineEditor() }
  private var focused: Int = 0

  init(_ context: Context, deck: String, added: @escaping Command) {
    (self.context, self.deck, self.added) = (context, deck, added)
  }

  var field: LineEditor? { fields[focused] }

  var keymap: [Binding] {
    let empty = fields.prefix(2).firstIndex { $0.text.trimmed.isEmpty }
    return [
      Binding([.enter], empty == nil ? "add" : "next", help: "", rank: 0) { [self] in
        if let empty { focused = empty } else { add() }
      },
      Binding([.tab], "next field", help: "", rank: 2) { [self] in focused = fields.indices.cycled(from: focused, by: 1)
      },
      Binding([.backTab], "", help: "", rank: nil) { [self] in focused = fields.indices.cycled(from: focused, by: -1) },
      Binding([.escape], "close", help: "", rank: 0) { [context] in context.panel = nil },
    ]
  }

  func move(by step: Int) -> Bool {
    guard fields.indices.contains(focused + step) else { return false }
    focused += step
    return true
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let inner = scene.box(title: "Add to \(deck)", in: area.centered(width: 60, height: 8))
    for (index, label) in Self.labels.enumerated() {
      scene.text(
        "label \(index)", label, in: inner.row(index * 2), .left,
        index == focused ? scene.theme.accent : scene.theme.muted)
      fields[index].layOut("field \(index)", in: inner.row(index * 2 + 1), hasCaret: index == focused, scene: &scene)
      scene.onTap(inner.row(index * 2, height: 2)) { [self] in focused = index }
    }
  }

  private func add() {
    let texts = fields.map(\.text.trimmed)
    context.attempt {
      try context.library.add(
        Challenge(texts[0], pronunciation: texts[2].nonEmpty, texts[1]), to: deck, at: context.now)
      (fields, focused, context.notice) = (Self.labels.map { _ in LineEditor() }, 0, "Added “\(texts[0])”.")
      try context.store.reload(at: context.now)
    }
    added()
  }
}
