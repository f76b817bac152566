import Canvas
import Keymap
import Learning
import PaintJobs
import UnicodeText

/// The first run's greeting, which asks for a name and for what to learn.
final class WelcomeScreen: Screen {
  private enum Choice: CaseIterable { case usual, scratch, builtIn, file, anki }

  private static let firstCourseDeck: String = "Hiragana"
  private static let greeting: (title: String, caption: String) = ("Welcome to Kuchi", "Flashcards that you swipe")

  private let context: Context
  /// The deck that opens if the learner only presses Enter.
  private let usual: FlashDeck
  private let name: LineEditor = LineEditor()
  private let list: RowList = RowList()
  private let done: Command

  init(_ context: Context, usual: FlashDeck, done: @escaping Command) {
    self.context = context
    self.usual = usual
    self.done = done
  }

  var field: LineEditor? { name }

  var keymap: [Binding] {
    [
      Binding(.accept, "start", rank: 0, run: start),
      Binding(.cancel, "skip", rank: 1) { [self] in open(usual) },
    ]
  }

  func move(by step: Int) -> Bool { list.move(by: step, count: Choice.allCases.count) }

  func layOut(in area: Rect, scene: inout Scene) {
    let theme = scene.theme
    let (cardRows, gap) = area.height >= 21 ? (5, 1) : area.height >= 16 ? (5, 0) : (1, 0)
    let block = area.centered(width: 38, height: cardRows + 9 + 6 * gap)
    let card = block.row(0, height: cardRows)
    let image = scene.pixels.flatMap { cardRows > 1 ? self.image(in: card, on: $0, theme: theme) : nil }
    if let image { scene.show([image], in: area) }
    scene.add("welcome", in: card, state: image == nil) { grid in
      guard image == nil else { return }
      guard cardRows > 1 else { return grid.draw(Self.greeting.title, in: card, .center, theme.accent.adding(.bold)) }
      let color = theme.card()
      let text = card.centered(height: 3)
      grid.fill(RoundedBox(card, radius: 2.5), with: color, isCoarse: theme.isCoarse)
      grid.draw(Self.greeting.title, in: text, .center, theme.ink(on: color).adding(.bold))
      grid.draw(Self.greeting.caption, in: text.row(2), .center, theme.ink(on: color))
    }
    let rest = block.dropping(rows: cardRows + gap)
    scene.text("question", "What is your name?", in: rest.row(0), .center, theme.text)
    name.layOut("name", in: rest.row(1).inset(columns: 4), placeholder: "or just press Enter", scene: &scene)
    scene.text("topic", "What would you like to learn?", in: rest.row(2 + gap), .center, theme.text)
    let rows = rest.row(3 + gap, height: Choice.allCases.count)
    list.layOut("choices", count: rows.height, in: rows, context: context, scene: &scene) {
      RowList.Row(title: title(of: Choice.allCases[$0]))
    } tap: { [self] index, _ in
      list.selected = index
      start()
    }
    scene.button("start", "Start", in: rows.row(rows.height + gap).centered(width: 13), isSelected: true, run: start)
  }

  private func image(in card: Rect, on screen: Graphics.Display, theme: Theme) -> ImageLayer.Image? {
    let frame = screen.cell.pixels(of: card)
    let tile = Tile(
      lines: [Self.greeting.title], caption: Self.greeting.caption, language: "",
      size: Rect(width: frame.width, height: frame.height), paints: theme.paints(on: screen))
    return context.paintQueue.image(of: tile, in: frame)
  }

  private func title(of choice: Choice) -> String {
    switch choice {
    case .usual: usual.title
    case .scratch: "Japanese from scratch, with lessons"
    case .builtIn: "Another built-in deck"
    case .file: "A file or a folder of mine"
    case .anki: "My Anki collection"
    }
  }

  private func start() {
    if let name = name.text.trimmed.nonEmpty { context.set(.name, to: name) }
    let operations = DeckOperations(context: context) { [self] in open(FlashDeck($0.isEmpty ? [] : [$0])) }
    switch Choice.allCases[list.selected] {
    case .usual: open(usual)
    case .scratch:
      context.set(.lessons, to: "on")
      open(FlashDeck([Self.firstCourseDeck]))
    case .builtIn:
      let items = context.library.deckList.builtInNames.map { name in
        Binding(nil, name, rank: nil) { [self] in open(FlashDeck([name])) }
      }
      context.navigation.open(MenuPanel(context, title: "Built-in decks", items: items))
    case .file: operations.askForFile(isImport: false)
    case .anki: operations.offerLink()
    }
  }

  private func open(_ deck: FlashDeck) {
    done()
    context.study(deck)
  }
}
