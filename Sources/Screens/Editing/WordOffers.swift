import Canvas
import Learning
import Platform
import UnicodeText

/// What the dictionaries say of the word in the editor's question, as rows that fill the form.
final class WordOffers {
  private static let most: Int = 9

  private let context: Context
  /// What was typed, and the deck that it was looked up for.
  private var asked: [String] = []
  private var senses: [Sense] = []
  private var remark: String = ""
  private var isWaiting: Bool = false
  /// The index of the sense that has been filled into the form.
  private var taken: Int?

  init(_ context: Context) { self.context = context }

  var deadline: Double? { isWaiting ? context.time + IndexingPanel.interval : nil }
  var rowCount: Int { senses.count + (remark.isEmpty ? 0 : 1) }
  /// The index of the sense that the fill key would take.
  var next: Int? { senses.isEmpty ? nil : taken.map { senses.indices.cycled(from: $0, by: 1) } ?? 0 }
  var hasFilled: Bool { taken != nil }

  /// Looks up the word if it has changed. The senses stay if the word is the one that a taken sense filled in.
  func follow(_ word: String, in deck: String) {
    guard isWaiting || (asked != [word, deck] && taken.map { senses[$0].word } != word) else { return }
    (asked, senses, remark, isWaiting, taken) = ([word, deck], [], "", false, nil)
    guard word.count > 1 || word.script?.isJapanese == true, !word.includes("{{") else { return }
    let words = context.library.words
    let languages = words.languages(ofTyped: word, in: deck)
    do {
      let indexing = try words.prepare(languages)
      isWaiting = indexing != nil
      senses = Array(try words.offers(for: word, in: languages).prefix(Self.most))
      // Someone who is not learning a language need not hear of dictionaries.
      let lack = languages.isEmpty ? nil : words.lack(ofDictionaryFor: languages)?.withCapital
      remark =
        indexing?.sentence ?? senses.first.map {
          [$0.dictionary, words.credit(for: $0.dictionary)].joined(separator: " · ")
        } ?? lack ?? ""
    } catch {
      remark = "\(error)"
    }
  }

  func take(_ place: Int) -> Sense {
    taken = place
    return senses[place]
  }

  func layOut(in frame: Rect, scene: inout Scene, choose: @escaping (Int) -> Void) {
    guard frame.height > 0 else { return }
    let room = max(1, frame.height - (remark.isEmpty ? 0 : 1))
    let first = max(0, (taken ?? 0) + 1 - room)
    let shown = senses.indices.dropFirst(first).prefix(room)
    for (row, place) in shown.enumerated() {
      let mark = place == taken ? "✓" : place == next ? context.key(of: .fill) : ""
      let line = frame.row(row)
      let style = place == taken ? scene.theme.good : place == next ? scene.theme.text : scene.theme.muted
      scene.text("offer key \(row)", mark, in: line.column(0, width: 7), .left, scene.theme.accent)
      scene.text(
        "offer \(row)", "\(senses[place].heading) · \(senses[place].text)", in: line.column(8, width: line.width - 8),
        .left, style)
      scene.onTap(line) { choose(place) }
    }
    if shown.count < frame.height {
      scene.text(
        "offers", remark, in: frame.row(shown.count), .left, scene.theme.muted)
    }
  }
}
