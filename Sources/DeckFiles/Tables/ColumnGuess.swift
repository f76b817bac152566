import Learning
import Platform
import UnicodeText

/// Which column is what: as the options say, then as the header says, then as the cells suggest.
struct ColumnGuess {
  /// A column whose name in the header is a known one.
  private typealias NamedColumn = (column: Int, meaning: ColumnNames.Meaning)

  private static let optionRoles: KeyValuePairs<ReadingOptions.Key, ParsedDeck.Role> = [
    .question: .question, .answer: .answer, .pronunciation: .pronunciation,
  ]

  private(set) var roles: [ParsedDeck.Role?]
  private(set) var doubt: Doubt?
  private var layout: Layout.Table
  private let rows: [TableRow]
  private let reading: Reading
  private let path: String
  private var profiles: [ColumnProfile] = []

  /// Starts a guess that keeps the roles which `known` already has.
  init(_ known: Layout.Table, rows: [TableRow], reading: Reading, path: String) {
    (layout, self.rows, self.reading, self.path) = (known, rows, reading, path)
    let width = max(known.names?.count ?? 0, rows.lazy.map(\.width).max() ?? 0, 2, known.roles.count)
    roles = (0..<width).map { known.roles[safe: $0] ?? nil }
  }

  private var options: ReadingOptions { reading.options }
  var names: [String]? { layout.names }
  subscript(role: ParsedDeck.Role) -> Int? { roles.firstIndex(of: role) }

  mutating func completed() throws -> Layout.Table {
    let (isNew, known) = (layout.roles.isEmpty, roles)
    let open = roles.indices.filter { column in roles[column] == nil && rows.contains { !$0[column].isEmpty } }
    guard isNew || !open.isEmpty else {
      layout.roles = roles
      return layout
    }
    let sample = stride(from: 0, to: rows.count, by: max(1, rows.count / 100)).map { rows[$0] }
    profiles = roles.indices.map { ColumnProfile($0, of: sample) }
    if isNew {
      try assignByOptions()
      try assignChoices()
    } else if let names, case let run = ChoiceColumns.options(among: names),
      run.contains(where: { roles[$0] == .choice })
    {
      for column in run where roles[column] == nil { roles[column] = .choice }
    }
    assignByName()
    let isByName = missingSides == 0
    assignByContent()
    if rows.isEmpty { assignSidesOfEmptyTable() }
    if isNew, !isByName, open.count > 4, layout.key == nil { doubt = .unsure }
    let refused = options[.pronunciation] == "none" ? self[.pronunciation] : nil
    for column in open where roles[column] ?? .ignored == .ignored || (roles[column] == .id && !isUnnamed(column)) {
      roles[column] = isExtra(column, profile: profiles[column]) ? .extra : roles[column] ?? .ignored
    }
    // Numbers under a name of their own are something other than ids.
    for column in open where roles[column] == .id && isUnnamed(column) && names?[safe: column]?.isEmpty == false {
      roles[column] = .ignored
    }
    if let refused { roles[refused] = .ignored }
    let decided = roles.indices.filter { known[$0] == nil && (open.contains($0) || roles[$0] != .ignored) }
    layout.roles = roles.indices.map { decided.contains($0) ? roles[$0] : known[$0] }
    layout.media += decided.filter { holdsMedia($0, profile: profiles[$0], in: Path.folder(of: path)) }
    layout.shownTags += decided.filter { roles[$0] == .tags && isUnnamed($0) && profiles[$0].isGrammar }
    return layout
  }

  private var isPronunciationChosen: Bool { options[.pronunciation].map { $0 != "none" } ?? false }
  /// The columns that hold something and have no role yet.
  private var free: [Int] { roles.indices.filter { roles[$0] == nil && !profiles[$0].filled.isEmpty } }

  private var missingSides: Int { [ParsedDeck.Role.question, .answer].count { self[$0] == nil } }

  /// Whether there are more columns left than the two sides still need.
  private var hasSpare: Bool { free.count > missingSides }

  private mutating func assignChoices() throws {
    guard let bank = try ChoiceColumns(names: names, roles: roles, rows: rows, reading: reading, path: path) else {
      return
    }
    for column in bank.choices { roles[column] = .choice }
    roles[bank.answer] = .answer
    if let question = bank.question { roles[question] = .question }
    (layout.key, layout.choiceSeparator) = (bank.key, bank.separator)
    if !bank.isSettled { doubt = .firstChoice }
  }

  /// Assigns the sides by the columns' names and order, for a table with no cells to go by.
  private mutating func assignSidesOfEmptyTable() {
    for role in [ParsedDeck.Role.question, .answer] where self[role] == nil {
      let named = roles.indices.first { names?[safe: $0].flatMap(ColumnNames.meaning)?.role == role }
      if let column = named ?? roles.firstIndex(of: nil) { roles[column] = role }
    }
  }

  private mutating func assignByOptions() throws {
    for (key, role) in Self.optionRoles {
      guard let choice = options[key], choice != "none" else { continue }
      let column = try column(named: choice, option: key)
      guard roles[column] == nil else {
        throw Failure("--\(key.rawValue) \(choice) names a column that is taken; choose another", file: path)
      }
      roles[column] = role
    }
  }

  private func column(named choice: String, option: ReadingOptions.Key) throws -> Int {
    if let column = names?.firstIndex(where: { $0.caseFolded == choice.caseFolded.trimmed }) { return column }
    if let number = Int(choice), number >= 1, number <= roles.count { return number - 1 }
    let named = names.map { " or one of " + $0.filter { !$0.isEmpty }.prefix(20).joined(separator: ", ") } ?? ""
    throw Failure(
      "--\(option.rawValue) \(choice) is not a column; use a number from 1 to \(roles.count)\(named)", file: path)
  }

  private mutating func assignByName() {
    let named: [NamedColumn] = (names ?? []).prefix(roles.count).enumerated().compactMap { column, name in
      ColumnNames.meaning(of: name).map { (column, $0) }
    }
    let languages = named.filter(\.meaning.isLanguage).map(\.column)
    // In `german,english,sentence,translation`, it is the sentence that is translated.
    for (column, meaning) in named where meaning.role == .answer && roles[column] == nil && followsExample(column) {
      let sides = named.filter { $0.column < column - 1 && ($0.meaning.isLanguage || $0.meaning.role == .question) }
      if sides.count >= 2, sides.contains(where: \.meaning.isLanguage) { roles[column] = .ignored }
    }
    assignRoles(of: named, hasTwoLanguages: languages.count >= 2)
    makeLeadingKanaQuestion()
    if !rows.isEmpty { freeColumnsForSides() }
    if self[.pronunciation] == nil {
      let passedOver = named.first { $0.meaning.role == .pronunciation && roles[$0.column] == .ignored }
      if let passedOver { roles[passedOver.column] = .pronunciation }
    }
    assignSides(among: languages.filter(free.contains))
  }

  /// Gives each role to the column whose name says it most plainly.
  private mutating func assignRoles(of named: [NamedColumn], hasTwoLanguages: Bool) {
    func rank(_ entry: NamedColumn) -> Int {
      let isLoneLetter = names?[entry.column].count == 1 && entry.meaning.role != .id
      return isLoneLetter ? 9 : entry.meaning.rank
    }
    for (column, meaning) in named.sorted(by: { rank($0) < rank($1) }) where roles[column] == nil {
      guard let role = meaning.role else { continue }
      // A lone letter, or a word in a longer name, says less than two languages' names do.
      if hasTwoLanguages, meaning.rank >= 5, role != .ignored { continue }
      let isSide = role == .question || role == .answer
      if self[role] == nil, !isSide || !profiles[column].filled.isEmpty {
        roles[column] = role
      } else if !isSide {
        roles[column] = .ignored
      }
    }
  }

  /// Makes a first column of kana the question if it is the reading of no other, as in `Hiragana,English,Remarks`.
  private mutating func makeLeadingKanaQuestion() {
    guard self[.question] == nil, self[.pronunciation] == 0, !isPronunciationChosen, profiles[0].isKana else { return }
    if !free.contains(where: { profiles[$0].isJapanese || profiles[$0].hasHan }) { roles[0] = .question }
  }

  /// Takes lesser roles away until enough columns are free for both sides. `Hiragana,English` and `number,word` do not
  /// name both sides, but need them.
  private mutating func freeColumnsForSides() {
    for role in [ParsedDeck.Role.pronunciation, .ignored, .hint, .tags, .id] {
      while free.count < missingSides, let column = self[role] { roles[column] = nil }
    }
  }

  /// Assigns the sides among the columns named for languages: the first is the question, and another the answer.
  private mutating func assignSides(among languages: [Int]) {
    var open = languages
    if self[.question] == nil, open.count >= missingSides { roles[open.removeFirst()] = .question }
    guard let question = self[.question], self[.answer] == nil else { return }
    let contrasting = open.first { profiles[$0].isJapanese != profiles[question].isJapanese }
    if let answer = contrasting ?? open.first { roles[answer] = .answer }
  }

  private mutating func assignByContent() {
    setAsideLabels()
    if self[.question] == nil { chooseQuestion() }
    guard let question = self[.question].map({ profiles[$0] }) else { return }
    choosePronunciation(of: question)
    if self[.answer] == nil { chooseAnswer() }
    if self[.tags] == nil, let tags = free.last(where: { isUnnamed($0) && profiles[$0].looksLikeTags }) {
      roles[tags] = .tags
    }
  }

  private mutating func setAsideLabels() {
    if hasSpare, let first = free.first, profiles[first].looksLikeIDs, isUnnamed(first) { roles[first] = .id }
    for column in free where hasSpare && isUnnamed(column) && profiles[column].looksLikeLabels {
      let followsBothSides = free.count { $0 < column } >= 2
      roles[column] = self[.tags] == nil && followsBothSides ? .tags : .ignored
    }
  }

  private mutating func chooseQuestion() {
    var candidates = free.filter { profiles[$0].isMostlyFilled }
    if hasSpare, candidates.count > 2, profiles[candidates[0]].looksLikeTags, profiles[candidates[0]].cells.count > 5 {
      roles[candidates.removeFirst()] = self[.tags] == nil ? .tags : .ignored
    }
    guard let first = candidates.first ?? free.first else { return }
    // Kanji is the question and kana its reading, in either order, even where the kanji is often left out.
    let mayBeReading = hasSpare && profiles[first].isKana
    let kanji = mayBeReading ? free.prefix(2).first { profiles[$0].hasHan && profiles[$0].isJapanese } : nil
    let spelling = hasSpare && names == nil && profiles[first].isStressedPhonetic ? candidates[safe: 1] : nil
    roles[kanji ?? spelling ?? first] = .question
  }

  private mutating func choosePronunciation(of question: ColumnProfile) {
    for column in free where hasSpare && isUnnamed(column) && profiles[column].isVariant(of: question) {
      roles[column] = .ignored
    }
    let wasNamed = self[.pronunciation] != nil
    let candidates = free.filter(isUnnamed).map { (column: $0, score: profiles[$0].pronunciationScore(for: question)) }
    for (column, score) in candidates.sorted(by: { $0.score > $1.score }) where score > 0 && hasSpare {
      // A mere likeness in length is believed only if a column that could be the answer follows.
      guard score > 1 || (!wasNamed && hasLikelyAnswer(after: column)) else { continue }
      roles[column] = self[.pronunciation] == nil ? .pronunciation : .ignored
    }
  }

  private func hasLikelyAnswer(after column: Int) -> Bool {
    let later = free.filter { $0 > column }.map { profiles[$0] }
    return later.contains { $0.isMostlyFilled && $0.isLatin && !$0.looksLikeTags }
  }

  private mutating func chooseAnswer() {
    let filled = free.filter { profiles[$0].isMostlyFilled }
    let wordy = names == nil ? filled.first { !profiles[$0].looksLikeTags || profiles[$0].cells.count < 12 } : nil
    if let answer = wordy ?? filled.first ?? free.first { roles[answer] = .answer }
  }

  private func isUnnamed(_ column: Int) -> Bool { names?[safe: column].flatMap(ColumnNames.meaning) == nil }
}
