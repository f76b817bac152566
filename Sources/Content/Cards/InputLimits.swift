import UnicodeText

/// How much input kuchi takes. Each limit is far above any real deck, and can be honoured in 4 GB and a minute.
package enum InputLimits {
  /// A text file or a spreadsheet, and all of a spreadsheet's XML once unpacked.
  package static let fileBytes: Int = 256 << 20
  /// A JSON file. The limit is lower, since a parsed value takes many times the room of its text.
  package static let jsonBytes: Int = 64 << 20
  package static let jsonValues: Int = 5_000_000
  /// One media file, once unpacked.
  package static let mediaFileBytes: Int = 512 << 20
  /// An Anki package's database, once unpacked.
  package static let collectionBytes: Int = 2 << 30
  /// All of an Anki package's media, once unpacked.
  package static let mediaBytes: Int = 32 << 30
  package static let cardBytes: Int = 256 << 10
  /// The text of all of a file's cards, which clozes and templates can make far larger than the file.
  package static let allCardBytes: Int = 512 << 20
  /// The pronunciations that one card gathers from duplicate rows.
  package static let pronunciationBytes: Int = 1000
  /// The extras that one card gathers from duplicate rows.
  package static let mergedExtras: Int = 20
  package static let mergedTags: Int = 100
  package static let cardsInFile: Int = 2_000_000
  /// The cards of an import or a linked profile, counting those that have been deleted.
  package static let cardsInStore: Int = 16_000_000
  /// The lines of a file. A run of blank lines counts as `blankRun` at most, since no more of it is kept.
  package static let lines: Int = 6_000_000
  package static let blankRun: Int = 1000
  package static let clozesInNote: Int = 200
  /// A note's size times the number of its clozes, each of whose cards repeats it.
  package static let clozeBytes: Int = 4 << 20
  package static let columns: Int = 1000
  /// The cells of a table, a sheet or a JSON list, counting the empty ones that stand before others.
  package static let cells: Int = 20_000_000
  /// The depth of HTML, XML, LaTeX, templates, clozes and folders.
  package static let nesting: Int = 200
  /// What the macros of one card may expand to.
  package static let macroTokens: Int = 50_000
  /// A style sheet among a package's media.
  package static let styleBytes: Int = 4 << 20
  /// How often the selectors of one side may be tried on an element.
  package static let selectorSteps: Int = 5_000_000
  package static let picturePixels: Int = 50_000_000
  package static let pictureBytes: Int = 100 << 20
  /// A text that is mined, and all of a book's pages once unpacked. A long novel has 3 MB.
  package static let minedBytes: Int = 32 << 20
  /// All of a dictionary, once unpacked.
  package static let dictionaryBytes: Int = 2 << 30
  /// A dictionary's entries and their forms together.
  package static let dictionaryRows: Int = 30_000_000
  /// How much of one dictionary entry is read.
  package static let entryBytes: Int = 64 << 10
  /// The problems in one file. With more, the file is no deck, and reading it further only costs time.
  package static let problems: Int = 100_000
}

/// Why one card cannot be made. The rest of the file is still read.
package struct CardFault: Error {
  package let message: String

  package init(_ message: String) { self.message = message }

  package static let tooLarge: CardFault = CardFault("the card is over \(byteSize(InputLimits.cardBytes)); split it")
  package static let tooDeep: CardFault = CardFault("the card nests more than \(InputLimits.nesting) deep; simplify it")
  package static let macrosTooLong: CardFault = CardFault(
    "its LaTeX macros expand to more than \(counted(InputLimits.macroTokens, "token")); check that none uses itself")
  package static let stylesTooCostly: CardFault = CardFault(
    "its styles take more than \(counted(InputLimits.selectorSteps, "step")) to apply; simplify them")
  package static let tooManyClozes: CardFault = CardFault(
    "the note has more than \(InputLimits.clozesInNote) clozes; split it")
  package static let clozesTooLarge: CardFault = CardFault(
    "the cards of this note's clozes come to over \(byteSize(InputLimits.clozeBytes)); split it")
}
