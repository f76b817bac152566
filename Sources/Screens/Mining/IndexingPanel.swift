import Canvas
import Learning
import Platform

/// Shows the progress of indexing a text's dictionaries, and then opens the text for mining.
final class IndexingPanel: Screen {
  /// The seconds between checks on work that runs in the background.
  static let interval: Double = 0.1

  private let context: Context
  private let text: SourceText
  private var indexing: Indexing

  init(_ context: Context, text: SourceText, indexing: Indexing) {
    (self.context, self.text, self.indexing) = (context, text, indexing)
  }

  var deadline: Double? { context.time + Self.interval }
  var keymap: [Binding] { [Binding(.cancel, "cancel", rank: 0, run: context.navigation.closePanel)] }

  func tick() {
    let progress = context.attempt { try context.library.words.prepare([text.language]) }
    if case let next?? = progress {
      indexing = next
      return
    }
    context.navigation.closePanel()
    if progress != nil { context.attempt { try context.mine(text, into: nil) } }
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let inner = scene.box(title: Path.name(of: text.path), in: area.centered(width: 60, height: 3))
    scene.text("progress", indexing.sentence, in: inner, .center, scene.theme.text)
  }
}

extension Context {
  func mine(_ text: SourceText, into deck: String?) throws {
    if let indexing = try library.words.prepare([text.language]) {
      return navigation.open(IndexingPanel(self, text: text, indexing: indexing))
    }
    navigation.open(try MiningScreen(self, text: text, deck: deck))
    guard !text.otherLanguages.isEmpty else { return }
    notice = "It also has words in \(text.otherLanguages.joined(separator: ", ")); `kuchi mine --language` takes those."
  }

  func mine(fileAt path: String) throws { try mine(library.words.read(path, language: nil, encoding: nil), into: nil) }

  /// Asks for a text to mine. The field starts with the last text's path, so that it can be taken up again.
  func askForText() {
    let advice = "A text, an EPUB, subtitles, a list of words or a Kindle's vocab.db."
    askForPath(
      title: "Make cards from what you read", advice: advice, verb: "mine", text: library.words.lastText ?? "",
      of: .texts
    ) { [self] path in
      guard !path.isEmpty else { throw Failure(advice) }
      try mine(fileAt: path)
    }
  }
}
