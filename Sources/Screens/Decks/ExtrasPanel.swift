import Canvas
import Content
import Learning
import Platform
import UnicodeText

/// A deck's extras, each of which can be turned off.
final class ExtrasPanel: Screen {
  /// How many cards are read for their extras: enough to meet every column and field of a real deck.
  private static let sampleSize: Int = 5000

  private let context: Context
  private let deck: String
  private let form: Form = Form()
  /// The deck's extras, one of each name.
  private let extras: [Extra]

  init(_ context: Context, deck: String) throws {
    self.context = context
    self.deck = deck
    try context.library.refresher.refresh(FlashDeck([deck]), at: context.now)
    let cards = try context.library.cards.cards(in: FlashDeck([deck]), skipping: 0, limit: Self.sampleSize)
    var seen: Set<String> = []
    extras = cards.flatMap(\.challenge.extras).filter { seen.insert($0.key).inserted }.sorted { $0.place < $1.place }
    guard !extras.isEmpty else { throw Failure("These cards have no extras. Further columns give them some.") }
  }

  var keymap: [Binding] { form.keymap(rows) + [Binding(.cancel, "close", rank: 0, run: context.navigation.closePanel)] }

  func move(by step: Int) -> Bool { form.move(by: step, rows: rows) }

  func layOut(in area: Rect, scene: inout Scene) {
    let inner = scene.box(title: "Extras of \(deck)", in: area.centered(width: 60, height: min(extras.count, 14) + 2))
    form.layOut(rows, in: inner, context: context, scene: &scene)
  }

  private var rows: [Form.Row] {
    let settings = context.settings(for: deck)
    return extras.map { extra in
      let isHidden = settings.hides(extra)
      var row = Form.Row(label: extra.key, value: isHidden ? "off" : extra.isFolded ? "when asked for" : "shown")
      let others = settings.hiddenExtras.filter { $0.caseFolded != extra.key.caseFolded }
      let toggled = (isHidden ? others : others + [extra.key]).joined(separator: ", ")
      row.step = { [context, deck] _ in context.set(.hiddenExtras, to: toggled, for: deck) }
      return row
    }
  }
}
