import Content
import UnicodeText

/// Environments, and their rows and cells.
extension MathParser {
  /// Parses the environment that follows `\begin` in maths.
  mutating func environment() throws -> MathNode.Kind {
    var ahead = rest
    let name = takeEnvironmentName()
    var grid = MathNode.Grid(rows: try gridRows(isProse: name.begins("tabular")))
    if ahead.takeArgument().plainSource == "array" { grid.bars = Self.bars(in: ahead.takeArgument().plainSource) }
    grid.rules = Self.rules(in: ahead.prefix(upTo: max(ahead.startIndex, rest.startIndex)))
    if rest.popFirst() != nil { _ = rest.takeArgument() }
    if let brackets = MathTables.matrices[name] {
      (grid.open, grid.close) = brackets
      return .grid(grid)
    }
    grid.isAligned = true
    if MathTables.alignments.contains(name) { return .grid(grid) }
    note(unknown: "\\begin{\(name)}")
    return .group([.unknown("\\begin{\(name)}"), .grid(grid), .unknown("\\end{\(name)}")].map { MathNode($0) })
  }

  /// Returns the columns with a bar on their left, from a specification such as `cc|c`.
  private static func bars(in columns: String) -> [Int] {
    var count = 0
    return columns.pieces("|").dropLast().prefix(InputLimits.columns).map { run in
      count += run.count { "lcr".contains($0) }
      return count
    }
  }

  private static func rules(in body: ArraySlice<Token>) -> [Int] {
    var (row, depth, rules) = (0, 0, [Int]())
    for name in body.compactMap(\.commandName) {
      depth += name == "begin" ? 1 : name == "end" ? -1 : 0
      if depth == 0, name == "\\" { row += 1 }
      if depth == 0, name == "hline" || name.ends("rule"), rules.last != row { rules.append(row) }
    }
    return rules
  }

  /// Consumes an environment's name and the arguments that lay out its columns. Returns the name without its star.
  mutating func takeEnvironmentName() -> String {
    let name = rest.takeArgument().plainSource.substituting("*", "")
    guard let count = MathTables.environmentArguments[name] else { return name }
    _ = rest.takeOptionalArgument()
    for _ in 0..<count { _ = rest.takeArgument() }
    return name
  }

  /// Parses rows up to `\end`, which is not consumed. Empty rows are dropped, but at least one row is returned.
  mutating func gridRows(startingWith first: [MathNode]? = nil, isProse: Bool = false) throws -> [[[MathNode]]] {
    var rows: [[[MathNode]]] = []
    var cells: [[MathNode]] = []
    var cell = try first ?? (isProse ? proseCell() : row())
    while true {
      cells.append(cell.trimmed)
      guard cells.count <= InputLimits.columns else { throw CardFault.tooLarge }
      let ending = rest.first
      if ending?.kind != .character("&") {
        if cells.contains(where: { !$0.isEmpty }) { rows.append(cells) }
        cells = []
      }
      guard let ending, ending.commandName != "end" else { return rows.isEmpty ? [[[]]] : rows }
      rest = rest.dropFirst()
      if ending.commandName == "\\" { skipLineSpacing() }
      cell = try isProse ? proseCell() : row()
    }
  }

  /// Skips a length such as `[2pt]` after a line break, but not an interval that starts the next line.
  mutating func skipLineSpacing() {
    var ahead = rest.prefix(12)
    guard let length = ahead.takeOptionalArgument()?.plainSource,
      ["pt", "em", "ex", "mm", "cm", "px"].contains(where: length.ends)
    else { return }
    _ = rest.takeOptionalArgument()
  }

  private mutating func proseCell() throws -> [MathNode] {
    var depth = 0
    var isInMaths = false
    let tokens = rest.prefix { token in
      if token.kind == .character("{") || token.commandName == "begin" { depth += 1 }
      if token.kind == .character("$") { isInMaths.toggle() }
      let endsCell = token.kind == .character("&") || token.commandName == "\\" || token.commandName == "end"
      defer { if token.kind == .character("}") || token.commandName == "end" { depth -= 1 } }
      return !endsCell || depth > 0 || isInMaths
    }
    rest = rest.dropFirst(tokens.count)
    let inner = tokens.drop { $0.kind == .space || $0.commandName == "hline" }
    return try prose(
      in: inner[..<(inner.lastIndex { $0.kind != .space }.map { $0 + 1 } ?? inner.startIndex)], style: [])
  }
}
