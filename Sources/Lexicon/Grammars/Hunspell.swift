import Platform
import UnicodeText

/// The stems that a spelling dictionary gives a word, through libhunspell.
final class Hunspell {
  private typealias List = UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?>
  private typealias Make = @convention(c) (UnsafePointer<CChar>, UnsafePointer<CChar>) -> OpaquePointer?
  private typealias Stem = @convention(c) (OpaquePointer, List, UnsafePointer<CChar>) -> Int32
  private typealias Free = @convention(c) (OpaquePointer, List, Int32) -> Void
  private typealias Encoding = @convention(c) (OpaquePointer) -> UnsafePointer<CChar>
  private typealias Destroy = @convention(c) (OpaquePointer) -> Void

  private static let libraries: [String] = [
    "libhunspell-1.7.so.0", "/opt/homebrew/lib/libhunspell-1.7.dylib", "/usr/local/lib/libhunspell-1.7.dylib",
  ]

  private let handle: OpaquePointer
  private let encoding: String
  private let calls: (stem: Stem, free: Free, destroy: Destroy)

  /// Fails unless libhunspell and its dictionary for the language are installed.
  init?(language: String, dataFolders: [String]) {
    let files = dataFolders.flatMap { folder in
      Files.names(in: "\(folder)/hunspell").sorted().map { "\(folder)/hunspell/\($0)" }
    }
    guard
      let rules = files.first(where: { $0.ends(".aff") && Path.stem(of: $0).pieces("_")[0] == language }),
      let library = SharedLibrary(Self.libraries), let make: Make = library.function("Hunspell_create"),
      let stem: Stem = library.function("Hunspell_stem"), let free: Free = library.function("Hunspell_free_list"),
      let destroy: Destroy = library.function("Hunspell_destroy"),
      let encoding: Encoding = library.function("Hunspell_get_dic_encoding"),
      let handle = make(rules, rules.dropLast("aff".count) + "dic")
    else { return nil }
    (self.handle, self.encoding, calls) = (handle, String(cString: encoding(handle)), (stem, free, destroy))
  }

  deinit { calls.destroy(handle) }

  func stems(of word: String) -> [String] {
    guard let encoded = try? transcode(Array(word.utf8), from: "UTF-8", to: encoding, file: "") else { return [] }
    var list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?
    let count = calls.stem(handle, &list, encoded.map { CChar(bitPattern: $0) } + [0])
    defer { calls.free(handle, &list, count) }
    return (0..<Int(count)).compactMap { place in
      guard let stem = list?[place] else { return nil }
      let bytes = sequence(first: stem) { $0 + 1 }.lazy.map { UInt8(bitPattern: $0.pointee) }.prefix { $0 != 0 }
      return (try? transcode(Array(bytes), from: encoding, to: "UTF-8", file: "")).map {
        String(decoding: $0, as: UTF8.self)
      }
    }
  }
}
