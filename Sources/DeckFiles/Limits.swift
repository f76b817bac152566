/// How much input kuchi takes. Each limit is far above any real deck, and keeps time and memory linear below it.
package enum Limits {
  /// A text file or a spreadsheet.
  package static let fileBytes: Int = 256 << 20
  /// All of a spreadsheet's XML, or one media file, once unpacked.
  package static let unpackedPartBytes: Int = 512 << 20
  /// An Anki package's database, once unpacked.
  package static let collectionBytes: Int = 2 << 30
  /// All of an Anki package's media, once unpacked.
  package static let mediaBytes: Int = 32 << 30
  package static let cardBytes: Int = 256 << 10
  /// Of the pronunciations that duplicate rows bring together.
  static let pronunciationBytes: Int = 1000
  package static let cardsInFile: Int = 4_000_000
  package static let clozesInNote: Int = 200
  package static let columns: Int = 1000
  /// In a sheet or a JSON list, counting the empty ones that stand before others.
  package static let cells: Int = 40_000_000
  /// Of HTML, XML, JSON, LaTeX, templates, clozes and folders.
  package static let nesting: Int = 200
  package static let picturePixels: Int = 50_000_000
  /// After this many, a file is no deck, and reading it further only costs time.
  package static let problems: Int = 100_000

  static func describe(_ bytes: Int) -> String {
    bytes >= 1 << 30 ? "\(bytes >> 30) GB" : bytes >= 1 << 20 ? "\(bytes >> 20) MB" : "\(bytes >> 10) KB"
  }
}

/// Why one card cannot be made. The rest of the file is still read.
struct CardFault: Error {
  let message: String

  init(_ message: String) { self.message = message }

  static let tooLarge: CardFault = CardFault("the card is over \(Limits.describe(Limits.cardBytes)); split it")
  static let tooDeep: CardFault = CardFault("the card nests more than \(Limits.nesting) deep; simplify it")
  static let tooManyClozes: CardFault = CardFault("the note has more than \(Limits.clozesInNote) clozes; split it")
}
