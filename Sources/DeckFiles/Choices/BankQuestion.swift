import Content
import Learning
import Markup
import Platform
import UnicodeText

/// A question, its choices, and what its bank says about the right one.
struct BankQuestion {
  private static let letters: [Character] = Array("abcdefghijklmnopqrstuvwxyz")
  private static let fillers: Set<String> = Set("option options choice answer ans opt and".words)

  var stem: String
  /// The choices in order. An empty choice keeps its place, because the key may name a choice by its position.
  var choices: [Choice]
  var key: String

  init(stem: String, choices: [Choice], key: String) {
    // Choices from a cell or a list may each start with a label such as `A.`, which is taken off their text.
    let own = choices.filter { !$0.text.isEmpty }.map { Choice(line: $0.text) }
    let areLabelled = own.count > 1 && zip(own, Self.letters).allSatisfy { $0?.label == $1 }
    (self.stem, self.key) = (stem, key.trimmed)
    self.choices = choices.map { choice in
      guard areLabelled, let bare = Choice(line: choice.text) else { return choice }
      return Choice(label: bare.label, bare.text, isRight: choice.isRight || bare.isRight)
    }
  }

  init(_ row: TableRow, layout: Layout.Table) {
    let columns = layout.roles.indices.filter { layout.roles[$0] == (layout.key == .mark ? .answer : .choice) }
    var (stem, choices) = (row[layout[.question]], [Choice]())
    if columns.isEmpty {
      (stem, choices) = Choice.labelled(in: stem)
    } else if let separator = layout.choiceSeparator {
      choices = row.details.lists[columns[0]] ?? Choice.list(in: row[columns[0]], dividedBy: separator)
    } else {
      choices = columns.map { Choice(label: layout.names?[safe: $0].flatMap(ChoiceColumns.label), row[$0]) }
    }
    self.init(stem: stem, choices: choices, key: row[layout[.answer]])
  }

  var count: Int { choices.lastIndex { !$0.text.isEmpty }.map { $0 + 1 } ?? 0 }

  /// Returns the indices of the right choices. Empty unless every part of the key names a choice.
  func rightChoices(by kind: Layout.AnswerKey) -> [Int] {
    func all(_ places: [Int?]) -> [Int] {
      let found = places.compactMap { $0 }.filter { choices[safe: $0]?.text.isEmpty == false }
      return found.count == places.count ? Set(found).sorted() : []
    }
    switch kind {
    case .mark: return choices.indices.filter { choices[$0].isRight }
    case .apart: return key.isEmpty || count == 0 ? [] : [choices.count]
    case .fromZero, .fromOne:
      // A spreadsheet may write 1 as 1.0.
      let numbers =
        Double(key).map { [Int(exactly: $0)] }
        ?? keyWords.map { Int($0) ?? ($0.count == 1 ? $0.first?.wholeNumberValue : nil) }
      return all(numbers.map { $0.map { $0 &- (kind == .fromOne ? 1 : 0) } })
    case .text:
      let readings = [[key], [Choice(line: key)?.text ?? key]] + ["; ", "|", "\n", ","].map(key.pieces)
      return readings.lazy.map { all($0.map(place(ofText:))) }.first { !$0.isEmpty } ?? []
    case .letter:
      let isRun = key.count <= choices.count && key.allSatisfy(\.isUppercase) && Array(key) == Set(key).sorted()
      let words = isRun ? key.lowercased().map(String.init) : keyWords
      let named = all(words.map { $0.count == 1 ? place(ofLabel: Character($0)) : nil })
      return named.isEmpty ? all([Choice(line: key)?.label.flatMap(place(ofLabel:))]) : named
    }
  }

  /// Returns the question with its right choices marked. Nil for a plain question in a bank, which has no choices and a
  /// text for its answer.
  func answered(by kind: Layout.AnswerKey) throws -> BankQuestion? {
    let isText = kind == .text || kind == .apart || (key.count > 1 && Int(key) == nil)
    guard count > 0 || !isText else { return nil }
    var right = rightChoices(by: kind)
    // A bank that goes by letters or numbers may spell an answer out now and then, and one of texts may give a letter.
    if right.isEmpty, Int(key) == nil { right = rightChoices(by: kind == .text ? .letter : .text) }
    guard !right.isEmpty else {
      let said =
        key.isEmpty || kind == .mark
        ? "no choice is marked as right" : "the answer '\(key.collapsed.prefix(30))' is none of the choices"
      throw CardFault("\(said); correct it, or delete the question")
    }
    var question = self
    if kind == .apart { question.choices.append(Choice(key)) }
    for place in question.choices.indices { question.choices[place].isRight = right.contains(place) }
    // Sorted, so that the right choice does not always come last.
    if kind == .apart { question.choices.sort { $0.text < $1.text } }
    return question
  }

  /// Returns the card of this question. The choices are shown below the stem, and are no part of the question's text.
  func challenge(extras: [Extra] = [], render: (String) throws -> CardSide) throws -> Challenge {
    let shown = try zip(Self.letters, choices).filter { !$1.text.isEmpty }.map {
      (letter: $0, side: try render($1.text), isRight: $1.isRight)
    }
    let front = try render(stem)
    var back = CardSide()
    for (_, side, isRight) in shown where isRight {
      if back.text.hasWords { back.text.append("\n") }
      back.text.append(side.text)
    }
    back.extras = extras
    var challenge = Challenge(front: front, back: back)
    guard !challenge.question.isEmpty else { return challenge }
    for (letter, side, _) in shown {
      challenge.question.append("\n\(letter.uppercased()). " + side.text.wording, style: [.ornament, .option])
      challenge.question.append(StyledText(side.media).adding(.option))
    }
    challenge.details.choices = shown.map { Challenge.Choice($0.side.text.plain, isRight: $0.isRight) }
    return challenge
  }

  private var keyWords: [String] {
    let words = key.prefix(60).lowercased().split { !$0.isLetter && !$0.isNumber && $0 != "-" }.map(String.init)
    return words.filter { !Self.fillers.contains($0) }.map { word in
      Self.fillers.contains(String(word.dropLast())) ? String(word.suffix(1)) : word
    }
  }

  private func place(ofLabel label: Character) -> Int? {
    choices.firstIndex { $0.label == label }
      ?? (choices.first?.label?.isLetter == true ? nil : Self.letters.firstIndex(of: label))
  }

  private func place(ofText text: String) -> Int? {
    func loosely(_ text: String) -> String {
      text.collapsed.caseFolded.keeping { !"*`".unicodeScalars.contains($0) }.droppingStop
    }
    let alike = choices.indices.filter { loosely(choices[$0].text) == loosely(text) }
    return alike.first { choices[$0].text == text.trimmed } ?? alike.first
  }
}

extension String {
  fileprivate var droppingStop: String { ends(".") ? String(dropLast()) : self }
}
