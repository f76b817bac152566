import Learning
import Markup
import UnicodeText

/// A Markdown file's lines, without its front matter, comments and conflict markers.
struct MarkdownDocument {
  /// A line that is kept, with its number in the file.
  struct Line {
    var number: Int
    var text: String
    /// Whether the line is inside a code fence, or is one of its ends.
    var isCode: Bool
    /// The offset of the line in the file's text.
    var start: Int = 0
    /// The column at which comments were taken out of the line, and how many bytes they had.
    var comment: (column: Int, length: Int) = (0, 0)
    /// The marker that starts a side on this line, and the number of bytes up to the side's text.
    var marker: (side: SideMarker, length: Int)?

    var end: Int { offset(text.utf8.count) }
    func offset(_ column: Int) -> Int { start + column + (column > comment.column ? comment.length : 0) }

    /// Replaces the text with what is left after taking out a comment, and records the cut so that offsets stay right.
    mutating func shorten(to kept: String) {
      let same = zip(text.utf8, kept.utf8).prefix { $0 == $1 }.count { _ in true }
      comment = (
        comment.length > 0 ? min(comment.column, same) : same, comment.length + text.utf8.count - kept.utf8.count
      )
      text = kept
    }

    var isBlank: Bool { !isCode && text.trimmed.isEmpty }
    var isRule: Bool { !isCode && text.begins("---") && text.trimmed.allSatisfy { $0 == "-" } }
    var isHeading: Bool { !isCode && text.begins("#") && text.drop { $0 == "#" }.first == " " }
    var startsSide: Bool { marker != nil }
    /// The `?` or `??` between the sides of an Obsidian card.
    var isDivider: Bool { !isCode && text.utf8.count < 20 && ["?", "??", "؟", "؟؟", "？", "？？"].contains(text.trimmed) }
    /// What Obsidian's plugin can be told to end a card at.
    var isEndMarker: Bool { !isCode && text == "+++" }

    /// Whether the line is a rule of dashes, stars or underscores.
    var isAnyRule: Bool {
      !isCode && ["---", "***", "___"].contains(where: text.begins) && Set(text.trimmed.utf8).count == 1
    }

    var heading: (depth: Int, title: String)? {
      guard isHeading, case let depth = text.prefix(while: { $0 == "#" }).count else { return nil }
      let title = text.slice(from: depth).trimmed
      return (
        depth, title.ends(" " + String(repeating: "#", count: depth)) ? String(title.dropLast(depth)).trimmed : title
      )
    }

    /// Whether the line holds nothing but `#tags`.
    var isTagLine: Bool {
      guard !isCode, text.begins("#") else { return false }
      return text.words.allSatisfy { $0.begins("#") && $0.dropFirst().first?.isLetter == true }
    }
  }

  let frontMatter: FrontMatter
  private(set) var lines: [Line] = []
  /// The schedules that Obsidian's plugin has written, one for each of a note's cards, by the line that they follow.
  private(set) var schedules: [Int: [Progress?]] = [:]

  /// A formula reader that knows the macros which the file's formulas define.
  var latex: LaTeX {
    guard lines.contains(where: { LaTeX.definesMacros($0.text) }) else { return LaTeX() }
    let paragraphs = lines.split { $0.isBlank || $0.isCode }.map(\.text).filter(LaTeX.definesMacros)
    let formulas = paragraphs.flatMap(MarkdownSpans.split).filter { $0.kind == .maths && LaTeX.definesMacros($0.text) }
    return LaTeX(definitions: formulas.map(\.text))
  }

  /// Parses the lines for inspection only, and discards any problems.
  init(_ source: [String]) throws {
    var collector = CardCollector(format: .markdown, path: "")
    try self.init(source, collector: &collector)
  }

  init(
    _ source: [String], collector: inout CardCollector,
    markers: (String) -> (side: SideMarker, length: Int)? = SideMarker.found
  ) throws {
    frontMatter = FrontMatter(source)
    var code = FencedCode(source)
    var comments = CommentFilter(source)
    var isInConflict = false
    for index in frontMatter.lineCount..<source.count {
      if try collector.reportsConflict(source[index], line: index + 1, isInside: &isInConflict) { continue }
      let start = collector.lineStarts[safe: index] ?? 0
      if !comments.isInside, var line = try code.line(at: index, collector: &collector) {
        line.start = start
        lines.append(line)
      } else if source[index].begins("> [!sr|") {
        continue
      } else if let text = comments.text(at: index) {
        let schedule = source[index].cut(at: "<!--SR:")?.after.cut(at: "-->")?.before
        var line = Line(number: index + 1, text: source[index], isCode: false, start: start)
        if text.utf8.count != line.text.utf8.count {
          line.shorten(to: schedule != nil && text.trimmed == ">" ? "" : text)
        }
        lines.append(line)
        if let schedule, let last = lines.suffix(4).last(where: { !$0.isBlank }) {
          schedules[last.number] = Self.progress(in: schedule)
        }
      }
    }
    if lines.contains(where: { $0.text.includes("%%") }),
      !lines.contains(where: { $0.text.begins("Q:") || $0.text.begins("C:") })
    {
      dropObsidianComments()
    }
    for index in lines.indices where !lines[index].isCode { lines[index].marker = markers(lines[index].text) }
  }

  /// Parses a schedule, which has `!due,days,ease` or `!fsrs,due,days,…` for each card. The date 2000-01-01 stands for
  /// a new card, and gives nil.
  private static func progress(in schedule: String) -> [Progress?] {
    (schedule.after("!") ?? schedule).pieces("!").map { entry in
      let (parts, isFSRS) = ((entry.after("fsrs,") ?? entry).pieces(","), entry.begins("fsrs,"))
      guard !parts[0].begins("2000-01-01") else { return nil }
      let reversed = parts[0].pieces("-").reversed().joined(separator: "-")
      return Progress(
        date: parts[0].offset(of: "-") == 2 ? reversed : parts[0], interval: parts[safe: 1],
        ease: isFSRS ? nil : parts[safe: 2].flatMap { Double($0) }.map { $0 / 100 })
    }
  }

  /// Removes `%% … %%` comments, within a line or from a line that starts with `%%` to the next `%%`.
  private mutating func dropObsidianComments() {
    let last = lines.last { !$0.isCode && $0.text.includes("%%") }?.number ?? 0
    var isInside = false
    lines = lines.compactMap { line in
      guard !line.isCode, line.text.includes("%%") else { return isInside ? nil : line }
      let pieces = MarkdownSpans.masked(line.text).pieces("%%")
      guard isInside || pieces.count % 2 == 1 || (line.text.begins("%%") && line.number < last) else { return line }
      var (line, kept, start) = (line, "", 0)
      for (place, piece) in pieces.enumerated() {
        if place > 0 { isInside.toggle() }
        if !isInside { kept += line.text.slice(start..<start + piece.utf8.count) }
        start += piece.utf8.count + 2
      }
      line.shorten(to: kept)
      return kept.trimmed.isEmpty ? nil : line
    }
  }
}

extension Collection<MarkdownDocument.Line> {
  var text: String { map(\.text).joined(separator: "\n") }

  /// The lines' byte range in the file's text, up to the end of the last one that is not blank.
  var range: Range<Int> {
    let start = first?.start ?? 0
    return start..<reduce(start) { $1.isBlank ? $0 : Swift.max($0, $1.end) }
  }

  /// From the first of the lines to the last that is not blank.
  var sourceSpan: SourceSpan {
    let first = first?.number ?? 0
    return SourceSpan(lines: first...reduce(first) { $1.isBlank ? $0 : $1.number })
  }
}

extension ArraySlice<MarkdownDocument.Line> {
  var withoutClosingRules: Self { self[..<(lastIndex { !$0.isBlank && !$0.isAnyRule }.map { $0 + 1 } ?? startIndex)] }
}

/// Picks out a file's fenced code. A fence that is left open must not swallow the cards after it.
private struct FencedCode {
  private let source: [String]
  /// The index of the last line that could close a fence.
  private let lastFence: Int
  private var fence: CodeFence = CodeFence()
  private var openingLine: Int = 0

  init(_ source: [String]) {
    self.source = source
    lastFence = source.lastIndex(where: CodeFence.occurs) ?? -1
  }

  /// Returns the line at `index` if it opens a fence, closes one, or is inside one. Nil otherwise.
  mutating func line(at index: Int, collector: inout CardCollector) throws -> MarkdownDocument.Line? {
    let text = source[index]
    let wasOpen = fence.isOpen
    // A fence may open on the line that starts a side: "A: ```swift".
    let startsSide = !wasOpen && SideMarker(of: text) != nil
    let crosses = fence.isCrossed(by: startsSide ? text.slice(from: SideMarker.length) : text)
    if crosses, !wasOpen { openingLine = index + 1 }
    if fence.isOpen, index >= lastFence {
      fence = CodeFence()
      try collector.report("a code fence opens here and is never closed; close it", line: openingLine, skipsRow: false)
    }
    guard crosses || fence.isOpen else { return nil }
    return MarkdownDocument.Line(number: index + 1, text: text, isCode: !startsSide)
  }
}

/// Takes the HTML comments out of a file. One that is left open must not swallow the cards after it.
private struct CommentFilter {
  private static let opener: String = "<!--"
  private static let closer: String = "-->"

  private let source: [String]
  /// The index of the last line that could close a comment.
  private let lastCloser: Int
  private(set) var isInside: Bool = false

  init(_ source: [String]) {
    self.source = source
    lastCloser = source.lastIndex { $0.includes(Self.closer) } ?? -1
  }

  /// Returns a line without its comments. Nil if it was all comment, so that it does not pass for a blank line.
  mutating func text(at index: Int) -> String? {
    let line = source[index]
    guard isInside || opensComment(at: index) else { return line }
    let kept = withoutComments(line)
    let isAllComment = kept.trimmed.isEmpty && !line.trimmed.isEmpty
    // Obsidian's schedule ends the card that it follows.
    let endsCard = line.begins("<!--SR:")
    return isAllComment && !endsCard ? nil : kept
  }

  private func opensComment(at index: Int) -> Bool {
    let line = source[index]
    guard line.includes(Self.opener), !line.begins("<!-- id: "), index <= lastCloser else { return false }
    if line.trimmed.begins(Self.opener) { return true }
    // A comment that opens in mid-line must close within its paragraph, or it is only text.
    let paragraph = source[index...].prefix(50).prefix { !$0.isEmpty }
    return paragraph.contains { $0.includes(Self.closer) }
  }

  private mutating func withoutComments(_ line: String) -> String {
    let masked = MarkdownSpans.masked(line)
    var kept = ""
    var position = 0
    while true {
      if isInside {
        guard let end = line.offset(of: Self.closer, from: position) else { return kept }
        position = end + Self.closer.utf8.count
        isInside = false
      }
      guard let start = masked.offset(of: Self.opener, from: position) else { return kept + line.slice(from: position) }
      kept += line.slice(position..<start)
      position = start + Self.opener.utf8.count
      isInside = true
    }
  }
}
