import Learning
import Platform
import UnicodeText

/// Guesses whether a table is a question bank: where its choices are, and how it says which is right.
struct ChoiceColumns {
  private static let optionWords: Set<String> = Set(
    "option options opt op choice choices alternative alternatives possibilities opcion opciones opcao optionen variant 选项 選択肢"
      .words)
  private static let wrongWords: [String] = ["wrong", "incorrect", "distractor", "false"]
  private static let keyWords: Set<String> = Set(
    "correct right answer answers ans key solution label cop target gold richtig correcta correta 正解 答案 正确答案".words)
  private static let nonQuestionWords: Set<String> = ["id", "no", "number", "type", "image", "level"]
  private static let separators: [String] = ["[", "A)", "\n", "|", ";", " / ", ","]

  private(set) var question: Int?
  private(set) var choices: [Int] = []
  private(set) var answer: Int = 0
  private(set) var key: Layout.AnswerKey = .text
  private(set) var separator: String?
  /// False if the answers are numbers that could mean more than one choice.
  private(set) var isSettled: Bool = true

  /// Fails if the table is not a question bank. `roles` holds the columns' roles that the reading options give.
  init?(names: [String]?, roles: [ParsedDeck.Role?], rows: [TableRow], reading: Reading, path: String) throws {
    let chosen = reading.options[.firstChoice]
    guard ["0", "1", "none", nil].contains(chosen) else {
      throw Failure("--first-choice must be 0, 1 or none", file: path)
    }
    let sample = stride(from: 0, to: rows.count, by: max(1, rows.count / 60)).map { rows[$0] }
    let words = (names ?? []).map(ColumnGuess.words)
    let asking = words.indices.filter {
      Self.nonQuestionWords.isDisjoint(with: words[$0]) && !Self.isAboutChoices(names?[$0] ?? "")
    }
    let named =
      asking.first { words[$0] == ["question"] || words[$0] == ["stem"] } ?? asking.first {
        words[$0].contains("question")
      }
      ?? asking.first { ColumnNames.meaning(of: names?[$0] ?? "")?.role == .question }
      ?? asking.first { words[$0] == ["text"] || words[$0] == ["title"] }
    let asked = roles.firstIndex(of: .question) ?? named ?? (ColumnProfile(0, of: sample).isNumeric ? 1 : 0)
    guard !sample.isEmpty else { return nil }
    var best: (bank: ChoiceColumns, share: Double)?
    let places = Self.places(names: names, width: roles.count, asked: asked, sample: sample).filter {
      $0.allSatisfy { roles[$0] == nil }
    }
    for columns in places {
      let keys =
        roles.firstIndex(of: .answer).map { [$0] } ?? Self.keyColumns(names: names, width: roles.count, asked: asked)
      let isWrong =
        columns.first.flatMap { names?[$0].lowercased() }.map { Self.wrongWords.contains(where: $0.includes) } == true
      let readings: [(Int, Layout.AnswerKey)] =
        keys.filter { !columns.contains($0) }.flatMap { column in
          (isWrong ? [.apart] : Self.kinds(ofKey: names?[safe: column], chosen: chosen)).map { (column, $0) }
        }
        + (columns.count == 1 ? [(columns[0], .mark)] : [])
      for separator in columns.count == 1 ? Self.separators : [nil] as [String?] {
        for (column, kind) in readings {
          var bank = ChoiceColumns(
            choices: kind == .mark ? [] : columns, answer: column, key: kind, separator: separator)
          bank.question = names == nil || named != nil || columns.isEmpty ? asked : nil
          let questions = bank.questions(in: sample, names: names, asked: asked).filter {
            $0.count > (isWrong && separator == nil ? 0 : 1)
          }
          let share = Double(questions.count { !$0.rightChoices(by: kind).isEmpty }) / Double(sample.count)
          if share > best?.share ?? 0 { best = (bank, share) }
        }
      }
    }
    guard let (bank, share) = best, share >= (names == nil ? 0.9 : bank.key == .text ? 0.4 : 0.2) else {
      let said = places.first?.flatMap { ColumnGuess.words(of: names?[$0].filter { !$0.isNumber } ?? "") } ?? []
      guard said.contains(where: Self.optionWords.contains), !roles.contains(.answer), named != nil,
        !reading.acceptsBestGuess
      else { return nil }
      let keys = Self.keyColumns(names: names, width: roles.count, asked: asked).filter {
        ColumnProfile($0, of: sample).share { $0.count > 2 } >= 0.5
      }
      guard let answer = keys.first else {
        throw Failure(
          "looks like a question bank, but no column says which choice is right; name one with --answer", file: path)
      }
      // If hardly any row has its answer among the options, the option columns hold only the wrong choices.
      guard places[0].count > 1, best?.share ?? 0 < 0.1 else { return nil }
      self = ChoiceColumns(choices: places[0], answer: answer, key: .apart, separator: nil)
      return
    }
    self = bank
    let questions = questions(in: rows, names: names, asked: asked)
    func count(_ kind: Layout.AnswerKey) -> Int { questions.count { !$0.rightChoices(by: kind).isEmpty } }
    if key == .fromZero || key == .fromOne {
      // Whether answers count from 0 or from 1 is decided over the whole file: by an answer of 0, by one as high as the
      // number of choices, or by numbered choices.
      let (zero, one) = (count(.fromZero), count(.fromOne))
      let label = questions.lazy.compactMap { $0.choices.first?.label }.first.flatMap {
        "01".contains($0) ? String($0) : nil
      }
      let base = chosen ?? (zero == one ? label : zero > one ? "0" : "1")
      (key, isSettled) = (base == "1" ? .fromOne : .fromZero, base != nil)
    } else if key == .text, chosen == nil {
      // Where the choices are numbers, an answer may be a choice's text or its position.
      isSettled = count(.text) > max(count(.fromZero), count(.fromOne))
    }
  }

  private init(choices: [Int], answer: Int, key: Layout.AnswerKey, separator: String?) {
    (self.choices, self.answer, self.key, self.separator) = (choices, answer, key, separator)
  }

  /// The letter or the digit that ends a name such as `Option B`, `ans2` or `opc`.
  static func label(of name: String) -> Character? {
    let bare = name.lowercased().filter { $0.isLetter || $0.isNumber }
    guard let last = bare.last, "abcdefgh0123456789".contains(last), bare.dropLast().last?.isNumber != true else {
      return nil
    }
    return last
  }

  /// The longest run of columns whose names differ only in labels that follow each other.
  static func options(among names: [String]) -> [Int] {
    let labelled = names.indices.filter { label(of: names[$0]) != nil }
    let groups = Dictionary(grouping: labelled) {
      names[$0].lowercased().filter { $0.isLetter || $0.isNumber }.dropLast()
    }
    let runs = groups.filter { !["column", "col", "field", "side"].contains($0.key) }.values.map {
      $0.sorted { label(of: names[$0]) ?? " " < label(of: names[$1]) ?? " " }
    }
    let whole = runs.filter { run in
      let labels = String(run.compactMap { label(of: names[$0]) })
      return run.count > 1 && ["abcdefgh", "123456789", "012345678"].contains { $0.begins(labels) }
    }
    return whole.max { ($0.count, $1[0]) < ($1.count, $0[0]) } ?? []
  }

  static func isAboutChoices(_ name: String) -> Bool {
    let words = ColumnGuess.words(of: name)
    return words.contains { optionWords.contains($0) || wrongWords.contains(where: $0.begins) || $0 == "answers" }
  }

  private static func kinds(ofKey name: String?, chosen: String?) -> [Layout.AnswerKey] {
    guard chosen != "none" else { return [.text, .letter] }
    let counts =
      chosen != nil || ColumnGuess.words(of: name ?? "").contains { ["index", "idx", "indices"].contains($0) }
    return counts ? [.fromZero, .fromOne, .text, .letter] : [.text, .letter, .fromZero, .fromOne]
  }

  /// Returns each set of columns that might hold the choices. An empty set stands for the question's own cell.
  private static func places(names: [String]?, width: Int, asked: Int, sample: [TableRow]) -> [[Int]] {
    let stems = ColumnProfile(asked, of: sample)
    let inside: [[Int]] = stems.share { Choice.labelled(in: $0).choices.count > 1 } > 0.3 ? [[]] : []
    let asks = stems.share { Prose.isQuestion($0) || $0.words.count > 3 || $0.includes("__") } > 0.5
    guard let names else {
      let keyed = (0..<width).filter {
        $0 > asked + 2 && ColumnProfile($0, of: sample).share { $0.count == 1 && "ABCDEF".contains($0) } > 0.9
      }
      return inside + keyed.map { Array(asked + 1..<$0) }
        + (asks && width - asked > 3 ? [Array(asked + 1..<width - 1), Array(asked + 2..<width)] : [])
    }
    let run = options(among: names).filter { $0 != asked }
    let isBank =
      asks
      || run.first.map {
        isAboutChoices(String(names[$0].dropLast())) || names[$0].count == 1 || names[$0].lowercased().begins("ans")
      } == true
    let lists = names.indices.filter { isAboutChoices(names[$0]) && !run.contains($0) }
    return (run.count > 1 && isBank ? [run] : []) + lists.map { [$0] } + inside
  }

  /// Returns the columns that might say which choice is right, starting with those whose names include "correct".
  private static func keyColumns(names: [String]?, width: Int, asked: Int) -> [Int] {
    guard let names else { return (asked + 1..<max(asked + 1, width)).reversed() }
    let keys = names.indices.filter { column in
      let words = ColumnGuess.words(of: names[column])
      return column != asked && !words.contains { wrongWords.contains(where: $0.begins) }
        && (words.contains { keyWords.contains($0) || $0.begins("correct") }
          || ColumnNames.meaning(of: names[column])?.role == .answer)
    }
    let run = options(among: names)
    return keys.filter { !run.contains($0) }.sorted {
      names[$0].lowercased().includes("correct") && !names[$1].lowercased().includes("correct")
    }
  }

  private func questions(in rows: [TableRow], names: [String]?, asked: Int) -> [BankQuestion] {
    var layout = Layout.Table(place: nil, names: names)
    layout.roles = (0...(choices + [asked, answer]).reduce(0, max)).map {
      $0 == answer ? .answer : $0 == asked ? .question : choices.contains($0) ? .choice : nil
    }
    (layout.key, layout.choiceSeparator) = (key, separator)
    return rows.map { BankQuestion($0, layout: layout) }
  }
}
