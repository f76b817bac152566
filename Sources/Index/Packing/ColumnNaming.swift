import Content
import Learning
import UnicodeText

/// The names that a query can call a file's columns and fields by, all in folded case.
struct ColumnNaming: Hashable {
  private static let roles: [ParsedDeck.Role] = [.question, .answer, .pronunciation, .hint]
  private static let aliases: [ParsedDeck.Role: String] = [.question: "front", .answer: "back"]

  /// The header's name for each of `roles`, and then the names of the extras and of Anki's fields.
  private let names: [String]

  init(_ deck: ParsedDeck) {
    var others: Set<String> = []
    var lastKind: NoteFields.Kind?
    for index in deck.cards.indices {
      if let kind = deck.cards[index].fields?.kind {
        if kind !== exchange(&lastKind, with: kind) { others.formUnion(kind.fieldNames) }
      } else if deck.cards[index].challenge.hasDetails {
        others.formUnion(deck.cards[index].challenge.extras.lazy.compactMap(\.name))
      }
    }
    others.formUnion(deck.columns.filter { $0.role == .extra }.compactMap(\.name))
    let own = Self.roles.map { role in deck.columns.first { $0.role == role }?.name ?? "" }
    names = (own + others.sorted().prefix(InputLimits.columns)).map(\.collapsed.caseFolded)
  }

  init(packed: String) { names = packed.pieces("\n") }

  /// Returns these names with the names of another's extras and fields added.
  func joining(_ other: ColumnNaming) -> ColumnNaming {
    let others = Set(names.dropFirst(Self.roles.count)).union(other.names.dropFirst(Self.roles.count))
    return ColumnNaming(packed: (names.prefix(Self.roles.count) + others.sorted()).joined(separator: "\n"))
  }

  static func isRole(_ name: Pattern) -> Bool { !name.hasWildcards && roles.contains { name.matches($0.rawValue) } }

  var packed: String { names.joined(separator: "\n") }
  var all: [String] { Self.roles.flatMap(names) + names.dropFirst(Self.roles.count) }

  func names(of role: ParsedDeck.Role) -> [String] {
    let own = Self.roles.firstIndex(of: role).flatMap { $0 < names.count ? names[$0].nonEmpty : nil }
    return [role.rawValue, own, Self.aliases[role]].compactMap { $0 }
  }

  /// Returns a card's texts in the columns that `name` matches. A column that the row leaves empty gives an empty text.
  func texts(of challenge: Challenge, named name: Pattern, isFromAnki: Bool) -> [StyledText] {
    let sides =
      [challenge.question, challenge.answer]
      + [challenge.pronunciation, challenge.details.hint].map { StyledText($0 ?? "") }
    let own = zip(Self.roles, sides).filter { role, _ in names(of: role).contains(where: name.matches) }.map(\.1)
    guard !isFromAnki else { return own }
    let extras = challenge.extras.filter { name.matches($0.key.caseFolded) }.map(\.text)
    let isEmptyColumn = extras.isEmpty && names.dropFirst(Self.roles.count).contains(where: name.matches)
    return own + extras + (isEmptyColumn ? [StyledText()] : [])
  }
}
