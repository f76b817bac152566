import Content
import Learning
import Platform

/// What an edit does to one file, kept so that it can be taken back even after other lines have changed.
package struct FileChange {
  /// Whole lines that were replaced.
  package struct Hunk {
    /// Where the new ones start, counted from 0.
    package var line: Int
    package var old: [UInt8]
    package var new: [UInt8]
    /// The lines above and below a deletion, far enough to take in some cards. They show where the deleted lines
    /// belong.
    package var above: [UInt8]
    package var below: [UInt8]

    package init(line: Int, old: [UInt8], new: [UInt8], above: [UInt8], below: [UInt8]) {
      (self.line, self.old, self.new, self.above, self.below) = (line, old, new, above, below)
    }
  }

  /// What a file should hold; nil if it should not be there.
  package typealias Contents = [UInt8]?

  /// How many non-blank lines are kept on each side of a deletion. A change with over `manyHunks` hunks keeps fewer.
  private static let contextLines: Int = 8
  private static let manyHunks: Int = 2000

  package var path: String
  package var hunks: [Hunk] = []
  package var newline: [UInt8] = [0x0A]
  /// The digests of the file before and after the change. `before` is nil if the file did not exist.
  package var before: String?
  package var after: String
  /// The file after the change. The journal does not keep it.
  package var result: [UInt8] = []

  package init(path: String, before: String?, after: String) {
    (self.path, self.before, self.after) = (path, before, after)
  }

  /// Makes the change that creates a whole file, such as the copy of a picture.
  package init(making path: String, with bytes: [UInt8]) {
    self.init(path: path, before: nil, after: Self.digest(bytes))
    result = bytes
  }

  init(
    path: String, from original: Contents, _ lines: ByteLines,
    replacing replacements: [(lines: Range<Int>, new: [[UInt8]])]
  ) throws {
    var (bytes, copied, shift) = (Array(lines.mark), 0, 0)
    var placed: [(old: Range<Int>, new: Range<Int>)] = []
    for (old, new) in replacements where !new.joined().elementsEqual(lines[old]) {
      bytes += lines[copied..<old.lowerBound]
      for line in new { bytes += line }
      placed.append((old, old.lowerBound + shift..<old.lowerBound + shift + new.count))
      (copied, shift) = (old.upperBound, shift + new.count - old.count)
    }
    bytes += lines[copied..<lines.count]
    self.init(path: path, before: original.map(Self.digest), after: Self.digest(bytes))
    (result, newline) = (bytes, lines.newline)
    let changed = ByteLines(bytes, newline: newline)
    guard changed.count == lines.count + shift else {
      throw Failure("its lines end in several ways; save it with one kind of line end", file: path)
    }
    hunks = placed.map { old, new in
      guard new.isEmpty else {
        return Hunk(line: new.lowerBound, old: Array(lines[old]), new: Array(changed[new]), above: [], below: [])
      }
      let count = placed.count > Self.manyHunks ? 2 : Self.contextLines
      let top = (0..<new.lowerBound).suffix(InputLimits.blankRun).reversed().lazy.filter { !changed.isBlank($0) }
        .prefix(count).min()
      let bottom = (new.upperBound..<changed.count).prefix(InputLimits.blankRun).lazy.filter { !changed.isBlank($0) }
        .prefix(count).max()
      return Hunk(
        line: new.lowerBound, old: Array(lines[old]), new: [],
        above: Array(changed[(top ?? new.lowerBound)..<new.lowerBound]),
        below: Array(changed[new.upperBound..<(bottom.map { $0 + 1 } ?? new.upperBound)]))
    }
  }

  package static func digest(_ bytes: [UInt8]) -> String { bytes.withUnsafeBufferPointer(Digest.hex) }

  package var isEmpty: Bool { before == after }

  /// Returns the file without this change, keeping any later changes. If there are any, `objection` checks the result,
  /// and each way of placing deleted lines is tried until one passes.
  package func reverting(_ current: Contents, objection: ([UInt8]) throws -> Failure?) throws -> Contents {
    let digest = current.map(Self.digest)
    guard digest != before else { return current }
    guard let current else { throw Failure("is no longer there; put it back", file: path) }
    if digest == after, before == nil || before == Self.digest([]) { return before.map { _ in [] } }
    var finder = LineFinder(ByteLines(current, newline: newline))
    var refusal: Failure?
    for anchor in Anchor.all {
      guard let bytes = try reverted(in: &finder, by: digest == after ? nil : anchor) else { continue }
      guard digest != after, let failure = try objection(bytes) else { return bytes }
      refusal = refusal ?? failure
      if !hunks.contains(where: \.new.isEmpty) { break }
    }
    throw refusal ?? changedSince(line: hunks.first?.line ?? 0)
  }

  /// Returns `current` without the padding of an interrupted write. A file with other hard links is overwritten in
  /// place, and a kill can leave padding at its end.
  package func withoutPadding(_ current: [UInt8]) -> [UInt8] {
    let padding = abs(hunks.reduce(0) { $0 + $1.new.count - $1.old.count })
    let whole = Array(current.dropLast(padding))
    return current.suffix(padding).allSatisfy { $0 == Files.padding } && [before, after].contains(Self.digest(whole))
      ? whole : current
  }

  /// How many of the lines round a deletion must be as they were, to say where it belongs.
  private struct Anchor {
    /// The anchors to try, the most reliable first.
    static let all: [Anchor] = [Int.max, 5, 2].flatMap {
      [Anchor(above: $0, below: $0), Anchor(above: 0, below: $0), Anchor(above: $0, below: 0)]
    }

    let above: Int
    let below: Int
  }

  private func divided(_ bytes: [UInt8]) -> ByteLines { ByteLines(bytes, newline: newline) }

  private func changedSince(line: Int) -> Failure {
    Failure("has been changed here since, and undoing would lose that", file: path, line: max(0, line) + 1)
  }

  /// Returns the file with each hunk undone, or nil if a deletion's anchor is not found. With no anchor, every hunk is
  /// taken to be at its recorded line.
  private func reverted(in finder: inout LineFinder, by anchor: Anchor?) throws -> [UInt8]? {
    let lines = finder.lines
    var (bytes, copied, drift) = (Array(lines.mark), 0, 0)
    func append(_ more: ArraySlice<UInt8>) {
      // A line that was the file's last may have had no end.
      let isEnded =
        bytes.count == lines.mark.count
        || [newline, newline.map { $0 == 0x0A ? 0x0D : $0 }].contains(Array(bytes.suffix(newline.count)))
      if !more.isEmpty, !isEnded { bytes += lines.usualEnd }
      bytes += more
    }
    for hunk in hunks {
      let (expected, new) = (hunk.line + drift, divided(hunk.new))
      var start: Int? = hunk.line
      if let anchor {
        start =
          new.count > 0
          ? finder.start(of: new, near: expected, from: copied)
          : place(of: hunk, by: anchor, near: expected, from: copied, in: &finder)
        // The hunk may have been undone already. Finding its old lines proves nothing if it only appended to them.
        if start == nil || new.count == 0, !hunk.new.starts(with: hunk.old),
          finder.start(of: divided(hunk.old), near: expected, from: copied) != nil
        {
          continue
        }
        if start == nil, new.count > 0 { throw changedSince(line: expected) }
      }
      guard let start else { return nil }
      append(lines[copied..<start])
      append(hunk.old[...])
      (copied, drift) = (start + new.count, start - hunk.line)
    }
    append(lines[copied..<lines.count])
    return bytes
  }

  private func place(of hunk: Hunk, by anchor: Anchor, near expected: Int, from first: Int, in finder: inout LineFinder)
    -> Int?
  {
    let (before, after) = (divided(hunk.above), divided(hunk.below))
    let count = min(anchor.above, before.count)
    let run = Array(before[before.count - count..<before.count] + after[0..<min(anchor.below, after.count)])
    // The deleted lines stood at an end of the file, so only the lines on their other side can place them.
    guard !run.isEmpty else {
      return before.count + after.count > 0 && anchor.above + anchor.below > 2
        ? nil : anchor.below == 0 ? first : finder.lines.count
    }
    return finder.start(of: divided(run), near: expected - count, from: first - count).map { $0 + count }
  }
}

/// Finds runs of lines in a file, whatever their ends.
private struct LineFinder {
  let lines: ByteLines
  private lazy var places: [ArraySlice<UInt8>: [Int]] = Dictionary(grouping: 0..<lines.count, by: lines.content)

  init(_ lines: ByteLines) { self.lines = lines }

  mutating func start(of run: ByteLines, near expected: Int, from first: Int) -> Int? {
    func holds(at start: Int, in lines: ByteLines) -> Bool {
      start >= max(0, first) && start + run.count <= lines.count
        && (0..<run.count).allSatisfy { lines.content(start + $0) == run.content($0) }
    }
    guard run.count > 0 else { return nil }
    if holds(at: expected, in: lines) { return expected }
    // Searching by the run's rarest line leaves the fewest places to try.
    let rarest = (0..<run.count).map { line in (line: line, places: places[run.content(line), default: []]) }.min {
      $0.places.count < $1.places.count
    }
    let starts = rarest.map { line, places in places.map { $0 - line } } ?? []
    return starts.filter { holds(at: $0, in: lines) }.min { abs($0 - expected) < abs($1 - expected) }
  }
}
