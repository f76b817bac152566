import Content
import Learning
import Platform
import UnicodeText

/// Telling the columns that a learner would want to see from those that only hold metadata.
extension ColumnGuess {
  private static let metadataWords: Set<String> = Set(
    """
    frequency freq created modified updated added edited timestamp due interval ease factor lapses reviews reps streak
    box status progress score learned learnt known mastered starred favorite favourite flag flags order sort position
    row key version stability difficulty reviewed review date time at on last next count times days card is
    """.words)
  /// Names of columns that are always metadata, even when the cells hold text.
  private static let alwaysMetadataWords: Set<String> = Set("slug hash checksum notetype".words)
  private static let states: Set<String> = Set("true false yes no y n x new learning review known done".words)
  private static let exampleNames: Set<String> = Set(
    "example examples sentence sentences context usage beispiel beispielsatz satz ejemplo exemple frase 例文 例句".words)
  private static let mediaNames: Set<String> = Set(
    "image images img picture pictures photo illustration audio sound sounds mp3 recording voice bild imagen 画像 音声"
      .words)

  /// Whether a column that has no other role is shown on the back.
  func isExtra(_ column: Int, profile: ColumnProfile) -> Bool {
    guard let name = names?[safe: column]?.nonEmpty else {
      let isConstant =
        profile.filled.count > 1 && profile.filled.count == profile.cells.count && Set(profile.filled).count == 1
      return !isConstant && !profile.isNumeric
    }
    let words = Self.words(of: name)
    if words.last == "id" || words.contains(where: Self.alwaysMetadataWords.contains) { return false }
    let role = ColumnNames.meaning(of: name)?.role
    if [.guid, .ord, .deck, .tags].contains(role) { return false }
    // A name alone does not tell: `Order` may be Carnivora, and `Interval` a fifth.
    let isNamedLikeMetadata =
      words.allSatisfy { Self.metadataWords.contains($0) || ColumnNames.meaning(of: $0)?.role == .id }
      && words != ["date"] && words != ["time"]
    return !isNamedLikeMetadata || profile.share(Self.isMetadataValue) < 0.8
  }

  /// Whether a cell is a number, a date, a code or a state such as "yes".
  private static func isMetadataValue(_ cell: String) -> Bool {
    states.contains(cell.lowercased()) || !cell.contains(where: \.isLetter)
      || (cell.contains(where: \.isNumber) && (!cell.includes(" ") || cell.count(where: \.isLetter) < 6))
  }

  func followsExample(_ column: Int) -> Bool {
    Self.words(of: names?[safe: column - 1] ?? "").contains(where: Self.exampleNames.contains)
  }

  /// Whether a column's cells name media files. A side may well ask about a file's name, so it counts only if its
  /// header says so or the files exist.
  func holdsMedia(_ column: Int, profile: ColumnProfile, in folder: String) -> Bool {
    guard let role = roles[column], [.question, .answer, .extra].contains(role) else { return false }
    if names?[safe: column].map({ Self.words(of: $0).contains(where: Self.mediaNames.contains) }) == true {
      return true
    }
    guard profile.share(Media.hasKnownSuffix) > 0.8 else { return false }
    return role == .extra
      || profile.filled.prefix(5).contains { MediaFiles.locate(Media(name: $0, folder: folder)) != nil }
  }

  /// Splits a column's name into folded words. `dueDate` and `due_date` are both two words.
  static func words(of name: String) -> [String] {
    var spaced = ""
    for letter in name.prefix(80) {
      if letter.isUppercase, spaced.last?.isLowercase == true { spaced += " " }
      spaced.append(letter)
    }
    return spaced.searchFolded.split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }
}
