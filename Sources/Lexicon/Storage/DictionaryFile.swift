import Content
import JSONCoding
import Platform
import UnicodeText
import Zip

/// A dictionary of the learner's own, as it was downloaded: an archive, a folder, or one of its files.
package struct DictionaryFile {
  private enum Wrapping {
    case zip, tar
    case folder(String)
  }

  private static let tarSuffixes: [String] = [".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".tar.zst"]

  private let path: String
  private let wrapping: Wrapping
  private let names: [String]

  /// Whether a file could be a dictionary, judging by its name alone.
  package static func hasDictionarySuffix(_ name: String) -> Bool {
    (tarSuffixes + [".zip", ".ifo"]).contains(where: name.lowercased().ends)
  }

  /// Returns nil if the path holds neither a Yomitan nor a StarDict dictionary.
  package init?(_ path: String) throws {
    self.path = path
    let status = Files.status(of: path)
    if status.isFolder {
      (wrapping, names) = (.folder(path), Files.names(in: path).sorted())
    } else if !status.isRegular {
      return nil
    } else if let suffix = StarDict.suffixes.first(where: path.ends) {
      let stem = Path.name(of: path).dropLast(suffix.count)
      wrapping = .folder(Path.folder(of: path))
      names = StarDict.suffixes.map { stem + $0 }.filter { Files.exists("\(Path.folder(of: path))/\($0)") }
    } else if Self.tarSuffixes.contains(where: path.lowercased().ends) {
      let archive = try Archive(tar: path)
      var found: [String] = []
      while let name = try archive.next() { found.append(name) }
      (wrapping, names) = (.tar, found)
    } else if Path.suffix(of: path) == "zip" {
      (wrapping, names) = (.zip, try Archive.names(in: path))
    } else {
      return nil
    }
    guard isYomitan || starDictStem != nil else { return nil }
  }

  package func read(into sink: some EntrySink) throws -> DictionaryInfo {
    guard isYomitan else {
      let stem = starDictStem ?? ""
      var parts: [String: [UInt8]] = [:]
      try forEachFile(among: Set(StarDict.suffixes.map { stem + $0 }), limit: InputLimits.dictionaryBytes) {
        parts[$0.after(stem) ?? ""] = $1
      }
      let dictionary = try StarDict(parts: parts, file: path)
      try dictionary.read(into: sink)
      return dictionary.imprint
    }
    let wanted = names.filter { Yomitan.isBank($0) || Path.name(of: $0) == "index.json" }
    var (imprint, done) = (DictionaryInfo(name: Path.stem(of: path)), 0)
    try forEachFile(among: Set(wanted), limit: InputLimits.jsonBytes) { name, bytes in
      let (text, file) = (String(decoding: bytes, as: UTF8.self), "\(path)/\(name)")
      let json = try JSON(parsing: text.after("\u{FEFF}") ?? text, file: file)
      if Yomitan.isBank(name) {
        try Yomitan.read(bank: json, file: file, into: sink)
      } else {
        imprint = Yomitan.imprint(json, file: path)
      }
      done += 1
      try sink.report(progress: Double(done) / Double(wanted.count))
    }
    return imprint
  }

  private var isYomitan: Bool {
    names.contains { Path.name(of: $0) == "index.json" } && names.contains { $0.includes("_bank_") && $0.ends(".json") }
  }

  private var starDictStem: String? {
    names.first { $0.ends(".ifo") && !Path.name(of: $0).begins(".") }.map { String($0.dropLast(".ifo".count)) }
  }

  /// Calls `take` with the name and bytes of each wanted file. `limit` is the most bytes that any one file may have.
  private func forEachFile(among wanted: Set<String>, limit: Int, _ take: (String, [UInt8]) throws -> Void) throws {
    var total = 0
    func count(_ size: Int, of file: String) throws {
      total += size
      guard size > limit || total > InputLimits.dictionaryBytes else { return }
      throw Failure("is over the limit of \(byteSize(size > limit ? limit : InputLimits.dictionaryBytes))", file: file)
    }
    if case .folder(let folder) = wrapping {
      for name in names where wanted.contains(name) {
        try count(Files.status(of: "\(folder)/\(name)").size, of: "\(folder)/\(name)")
        try take(name, Files.bytes(of: "\(folder)/\(name)"))
      }
      return
    }
    let archive = if case .zip = wrapping { try Archive(zip: path) } else { try Archive(tar: path) }
    while let name = try archive.next() {
      guard wanted.contains(name), case let bytes = try archive.bytes(limit: limit) else { continue }
      try count(bytes.count, of: path)
      try take(name, bytes)
    }
  }
}
