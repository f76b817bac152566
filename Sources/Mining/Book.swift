import Content
import Learning
import Markup
import Platform
import UnicodeText
import Zip

/// An EPUB, whose package file lists its pages in their order.
enum Book {
  private static let container: String = "META-INF/container.xml"
  private static let pageSuffixes: Set<String> = ["xhtml", "html", "htm", "xml", "opf"]
  /// The file names, without extensions, of pages that are the publisher's and are not mined.
  private static let unread: Set<String> = Set("toc nav cover titlepage imprint colophon uncopyright copyright".words)

  static func recognizes(zip path: String) -> Bool { (try? Archive.names(in: path).contains(container)) == true }

  static func read(_ path: String) throws -> SourceText {
    let archive = try Archive(zip: path)
    var (files, room): ([String: [UInt8]], Int) = ([:], InputLimits.minedBytes)
    while let name = try archive.next() {
      guard pageSuffixes.contains(Path.suffix(of: name)) else { continue }
      files[name] = try archive.bytes(limit: InputLimits.minedBytes)
      room -= files[name]?.count ?? 0
      guard room >= 0 else { throw MinedFile.tooLarge(path) }
    }
    return try read(files, path: path)
  }

  static func read(_ files: [String: [UInt8]], path: String) throws -> SourceText {
    func elements(of name: String) throws -> [(name: String, attributes: [String: String])] {
      guard let bytes = files[name] else { throw Failure("lacks \(name); download it again", file: path) }
      var found: [(String, [String: String])] = []
      try XML.parse(bytes, file: "\(path)/\(name)") {
        if case .start(let name, let attributes) = $0 { found.append((name, attributes)) }
      }
      return found
    }
    let package = try elements(of: container).lazy.compactMap { $0.attributes["full-path"] }.first ?? "a package file"
    let parts = try elements(of: package)
    let items = Dictionary(
      parts.filter { $0.name == "item" }.map { ($0.attributes["id"] ?? "", $0.attributes["href"] ?? "") }
    ) { first, _ in first }
    let pages = parts.filter { $0.name == "itemref" }.compactMap { items[$0.attributes["idref"] ?? ""] }.map {
      resolved($0, from: package)
    }
    let locked =
      try files["META-INF/encryption.xml"] == nil
      ? [] : elements(of: "META-INF/encryption.xml").compactMap { $0.attributes["URI"]?.percentDecoded }
    guard Set(locked).isDisjoint(with: pages) else {
      throw Failure("is locked by its seller (DRM), so its text cannot be read; use a copy that is not", file: path)
    }
    let paragraphs = try pages.uniqued().filter { !unread.contains(Path.stem(of: $0).lowercased()) }.flatMap { name in
      guard let bytes = files[name] else { throw Failure("lacks \(name); download it again", file: path) }
      do { return try HTMLProse(String(decoding: bytes, as: UTF8.self)).paragraphs } catch {
        throw Failure("nests more than \(InputLimits.nesting) deep; save it as plain text", file: "\(path)/\(name)")
      }
    }
    return SourceText(path: path, sentences: PlainText.body(of: paragraphs).flatMap(Sentences.split))
  }

  private static func resolved(_ address: String, from file: String) -> String {
    let steps = Path.components(of: file).dropLast() + Path.components(of: address.pieces("#")[0].percentDecoded)
    return steps.reduce(into: [String]()) { path, step in
      if step == ".." { _ = path.popLast() } else if step != "." { path.append(step) }
    }.joined(separator: "/")
  }
}
