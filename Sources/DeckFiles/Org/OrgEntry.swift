import Learning
import UnicodeText

/// A heading of an Org file and its own text, apart from its drawers and its planning line.
struct OrgEntry {
  private static let keywords: [String] = ["TODO ", "DONE ", "NEXT ", "[#A] ", "[#B] ", "[#C] "]

  /// The tags that tell org-drill and org-fc what a heading is, and are not passed on to its cards.
  static let reservedTags: Set<String> = ["drill", "fc", "suspended"]

  let depth: Int
  private(set) var title: String
  private(set) var tags: [String] = []
  private(set) var lines: ClosedRange<Int>
  /// The heading's line as it is written.
  let heading: String
  private(set) var body: [String] = []
  /// The numbers of the first and the last line of `body` that are not blank.
  private(set) var bodyLines: ClosedRange<Int>?
  private(set) var properties: [String: String] = [:]
  private(set) var scheduled: String?
  /// The cells of org-fc's table, its header first.
  private(set) var reviewData: [[String]] = []
  private var drawer: String?

  init?(heading: String, number: Int) {
    depth = heading.utf8.prefix { $0 == UInt8(ascii: "*") }.count { _ in true }
    guard depth > 0, let rest = heading.slice(from: depth).after(" ") else { return nil }
    (title, lines, self.heading) = (rest.trimmed, number...number, heading)
    if let last = title.words.last, last.count > 2, last.begins(":"), last.ends(":") {
      tags = last.pieces(":").filter { !$0.isEmpty }
      title = String(title.dropLast(last.count)).trimmed
    }
    for keyword in Self.keywords { title = title.after(keyword) ?? title }
  }

  static func all(in lines: [String]) -> [OrgEntry] {
    var entries: [OrgEntry] = []
    for (index, line) in lines.enumerated() {
      if let entry = OrgEntry(heading: line, number: index + 1) {
        entries.append(entry)
      } else if !entries.isEmpty {
        let isClosed = {
          lines[(index + 1)...].prefix(200).prefix { !$0.begins("*") }.contains { $0.trimmed.uppercased() == ":END:" }
        }
        entries[entries.count - 1].add(line, number: index + 1, isClosed: isClosed)
      }
    }
    return entries
  }

  var isDrill: Bool { tags.contains("drill") && !title.begins("COMMENT ") }
  var isFC: Bool { tags.contains("fc") && !title.begins("COMMENT ") }
  var text: String { Prose.dedented(body) }

  var drillProgress: Progress? {
    scheduled.flatMap {
      Progress(
        date: $0, interval: properties["DRILL_LAST_INTERVAL"], ease: properties["DRILL_EASE"].flatMap { Double($0) })
    }
  }

  /// Returns the progress of one of org-fc's positions. Nil for a new card, which has a date but no interval.
  func progress(at position: String) -> Progress? {
    guard let names = reviewData.first, let row = reviewData.first(where: { $0.first == position }) else { return nil }
    func cell(_ name: String) -> String? { names.firstIndex(of: name).flatMap { row[safe: $0] } }
    guard let interval = cell("interval") ?? cell("stability"), Double(interval) ?? 0 > 0 else { return nil }
    return Progress(date: cell("due") ?? "", interval: interval, ease: cell("ease").flatMap { Double($0) })
  }

  private mutating func add(_ line: String, number: Int, isClosed: () -> Bool) {
    let text = line.trimmed
    if !text.isEmpty { lines = lines.lowerBound...number }
    if text.uppercased() == ":END:" {
      drawer = nil
    } else if let drawer {
      if drawer == ":REVIEW_DATA:" { reviewData.append(text.pieces("|").dropFirst().map(\.trimmed)) }
      if let (key, value) = text.after(":")?.cut(at: ":") { properties[key.uppercased()] = value.trimmed }
    } else if text.count > 2, text.begins(":"), text.ends(":"),
      text.allSatisfy({ $0.isLetter || "_-:".contains($0) }), text == text.uppercased() || isClosed()
    {
      drawer = text.uppercased()
    } else if ["SCHEDULED:", "DEADLINE:", "CLOSED:"].contains(where: text.begins) {
      scheduled = text.cut(at: "SCHEDULED: <")?.after ?? scheduled
    } else {
      body.append(line)
      if !text.isEmpty { bodyLines = (bodyLines?.lowerBound ?? number)...number }
    }
  }
}
