import Learning
import Platform
import UnicodeText

/// A text file that is being edited. Every line that an edit does not touch keeps its very bytes.
package struct SourceFile {
  /// Bytes of `text`, and what takes their place.
  struct Edit {
    var range: Range<Int>
    var replacement: String
  }

  package let path: String
  /// The file's bytes before the edit, or nil if it does not exist yet.
  package let original: [UInt8]?
  /// The text as the parsers see it: without a byte-order mark or NULs, and with Unix line ends.
  let text: String
  private let encoding: String
  private let raw: ByteLines
  private let lineStarts: [Int]
  /// If `text` is only an excerpt: all the file's lines, and the index among them of each line of the excerpt.
  private var whole: (lines: ByteLines, numbers: [Int])?

  /// `template` is what a file that is missing or empty starts with. An `excerpt` is some runs of lines, counted
  /// from 0, of a file in UTF-8.
  init(path: String, encoding named: String?, template: String, excerpt: [Range<Int>]? = nil) throws {
    self.path = path
    original = Files.exists(path) ? try Files.bytes(of: path) : nil
    let isBlank = original?.isEmpty != false
    var bytes = isBlank ? Array(template.utf8) : original ?? []
    var decoded = (template, "UTF-8")
    if let excerpt {
      let lines = ByteLines(bytes, newline: [0x0A])
      let numbers = excerpt.joined().filter { $0 < lines.count }
      (bytes, whole) = (numbers.flatMap { lines[$0..<$0 + 1] }, (lines, numbers))
      guard named == nil, !bytes.contains(0), let text = String(validating: bytes, as: UTF8.self) else {
        throw Failure("is not UTF-8", file: path)
      }
      decoded.0 = text
    } else if !isBlank {
      decoded = try Files.text(of: path, encoding: named)
    }
    encoding = Self.exactEncoding(decoded.1, of: bytes)
    text = DeckFile.normalized(decoded.0)
    raw = ByteLines(bytes, newline: try transcode([0x0A], from: "UTF-8", to: encoding, file: path))
    lineStarts = text.withBytes { bytes in [0] + bytes.indices.lazy.filter { bytes[$0] == 0x0A }.map { $0 + 1 } }
    guard raw.count == lineStarts.count(where: { [end = text.utf8.count] in $0 < end }) else {
      throw Failure("its lines cannot be told apart in this encoding; save it as UTF-8", file: path)
    }
  }

  /// The text after edits that do not overlap, and the same change in the file's own bytes.
  func applying(_ unsorted: [Edit]) throws -> (text: String, change: FileChange) {
    var edits = unsorted.sorted {
      ($0.range.lowerBound, $0.range.upperBound) < ($1.range.lowerBound, $1.range.upperBound)
    }[...]
    var (result, copied) = ("", 0)
    var replacements: [(lines: Range<Int>, new: [[UInt8]])] = []
    while let first = edits.first {
      let firstLine = line(at: first.range.lowerBound)
      var (position, end, block) = (lineStarts[firstLine], firstLine, "")
      while let edit = edits.first,
        edit.range.lowerBound == first.range.lowerBound || line(at: edit.range.lowerBound) < end
      {
        guard edit.range.lowerBound >= position else {
          throw Failure("two of the cards overlap; change them one by one", file: path)
        }
        block += text.slice(position..<edit.range.lowerBound) + edit.replacement
        position = edit.range.upperBound
        let endsLines = position == lineStarts[line(at: position)] && (block.isEmpty || block.ends("\n"))
        end = line(at: position) + (endsLines ? 0 : 1)
        edits.removeFirst()
      }
      block += text.slice(position..<start(ofLine: end + 1))
      result += text.slice(copied..<lineStarts[firstLine]) + block
      copied = start(ofLine: end + 1)
      let lines = min(firstLine, raw.count)..<min(end, raw.count)
      let top = whole?.numbers[safe: lines.lowerBound] ?? lines.lowerBound
      replacements.append((top..<top + lines.count, try encoded(block, replacing: lines)))
    }
    let change = try FileChange(path: path, from: original, whole?.lines ?? raw, replacing: replacements)
    guard encoding != "UTF-8" else { return (result + text.slice(from: copied), change) }
    // Decode the new bytes, so that the read-back checks what will really be in the file.
    let written = try transcode(change.result, from: encoding, to: "UTF-8", file: path)
    return (DeckFile.normalized(String(decoding: written, as: UTF8.self)), change)
  }

  /// Returns the encoding's name with its byte order. Otherwise iconv would put a second mark in the middle of the
  /// file.
  private static func exactEncoding(_ encoding: String, of bytes: [UInt8]) -> String {
    guard ["UTF16", "UTF32"].contains(encoding.uppercased().substituting("-", "")) else { return encoding }
    return ByteOrderMark.starting(bytes)?.encoding ?? encoding + "LE"
  }

  /// Returns the offset at which a line starts. `number` is counted from 1.
  private func start(ofLine number: Int) -> Int { lineStarts[safe: number - 1] ?? text.utf8.count }

  /// Returns the index, counted from 0, of the line that holds an offset.
  private func line(at offset: Int) -> Int { lineStarts.insertionIndex(of: offset + 1) - 1 }

  /// Encodes the lines of `block` in the file's encoding. Each takes the line end of the line that it replaces, and the
  /// last takes that of the last old line.
  private func encoded(_ block: String, replacing old: Range<Int>) throws -> [[UInt8]] {
    var lines = block.pieces("\n")
    let isEnded = lines.last == ""
    if isEnded { lines.removeLast() }
    return try lines.enumerated().map { index, line in
      let isLast = index == lines.count - 1
      let place = isLast ? old.last : old.dropLast().dropFirst(index).first
      let end = isLast && !isEnded ? [] : place.map(raw.end).flatMap { $0.isEmpty ? nil : $0 } ?? raw.usualEnd
      if encoding == "UTF-8" { return Array(line.utf8) + end }
      if let place,
        line.utf8.elementsEqual(
          text.slice(lineStarts[place]..<(lineStarts[safe: place + 1].map { $0 - 1 } ?? text.utf8.count)).utf8)
      {
        return raw.content(place) + end
      }
      guard let bytes = try? transcode(Array(line.utf8), from: "UTF-8", to: encoding, file: path) else {
        throw Failure(
          "its encoding, \(encoding), cannot hold this text; save the file as UTF-8", file: path,
          line: old.lowerBound + 1)
      }
      return bytes + end
    }
  }
}
