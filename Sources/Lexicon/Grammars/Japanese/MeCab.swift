import Platform
import UnicodeText

/// Cuts Japanese into words through libmecab. It uses the IPA dictionary, whose parts of speech the tokens carry.
package final class MeCab {
  struct Token {
    let bytes: Range<Int>
    let surface: String
    /// The IPA dictionary's comma-separated columns: part of speech, conjugation, dictionary form and reading.
    let features: String
  }

  private typealias Make = @convention(c) (Int32, UnsafePointer<UnsafePointer<CChar>?>) -> OpaquePointer?
  private typealias Parse = @convention(c) (OpaquePointer, UnsafePointer<CChar>) -> UnsafePointer<CChar>?
  private typealias Destroy = @convention(c) (OpaquePointer) -> Void

  private static let libraries: [String] = [
    "libmecab.so.2", "/opt/homebrew/lib/libmecab.dylib", "/usr/local/lib/libmecab.dylib",
  ]
  /// Where the IPA dictionary may be. MeCab's default may be another dictionary, with other columns or another
  /// encoding.
  private static let folders: [String] = [
    "/var/lib/mecab/dic/ipadic-utf8", "/usr/lib/mecab/dic/ipadic", "/usr/lib64/mecab/dic/ipadic",
    "/opt/homebrew/lib/mecab/dic/ipadic", "/usr/local/lib/mecab/dic/ipadic",
  ]

  private let tagger: OpaquePointer
  private let parse: Parse
  private let destroy: Destroy

  /// Fails if MeCab or the IPA dictionary is not installed.
  package init?() {
    guard let folder = Self.folders.first(where: { Files.exists("\($0)/sys.dic") }),
      let library = SharedLibrary(Self.libraries), let make: Make = library.function("mecab_new"),
      let parse: Parse = library.function("mecab_sparse_tostr"),
      let destroy: Destroy = library.function("mecab_destroy")
    else { return nil }
    let arguments = [
      "kuchi", "-r", "/dev/null", "-d", folder, "-F", #"%ps\t%pe\t%H\n"#, "-U", #"%ps\t%pe\t%H\n"#, "-E", "",
    ]
    guard let tagger = arguments.withCStrings({ make(Int32(arguments.count), $0) }) else { return nil }
    (self.tagger, self.parse, self.destroy) = (tagger, parse, destroy)
  }

  deinit { destroy(tagger) }

  func tokens(in sentence: String) -> [Token] {
    // MeCab's result may point into its input, so it is copied while the input is still alive.
    let output = sentence.withCString { parse(tagger, $0).map { String(cString: $0) } } ?? ""
    return output.pieces("\n").compactMap { line in
      let cells = line.pieces("\t")
      guard cells.count == 3, let start = Int(cells[0]), let end = Int(cells[1]), start < end,
        end <= sentence.utf8.count
      else { return nil }
      return Token(bytes: start..<end, surface: sentence.slice(start..<end), features: cells[2])
    }
  }
}

extension [String] {
  fileprivate func withCStrings<Result>(
    after earlier: [UnsafePointer<CChar>?] = [], _ body: ([UnsafePointer<CChar>?]) -> Result
  ) -> Result {
    guard earlier.count < count else { return body(earlier + [nil]) }
    return self[earlier.count].withCString { withCStrings(after: earlier + [$0], body) }
  }
}
