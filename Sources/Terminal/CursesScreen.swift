import CNcurses
import Canvas
import Platform

/// Puts grids on the screen through curses.
final class CursesScreen {
  let depth: ColorDepth
  private let window: UnsafeMutablePointer<WINDOW>?
  /// The cells that curses was last given, so that only those that differ are passed on.
  private var shown: [Cell] = []
  private var size: Rect = Rect(width: 0, height: 0)
  private var pairs: ColorPairs = ColorPairs()
  private(set) var isCaretShown: Bool = true

  init(environment: [String: String]) throws {
    TerminalDevice.useUTF8()
    // Curses would let either variable override the real size permanently.
    for name in ["COLUMNS", "LINES"] { ThisProcess.setVariable(name, to: nil) }
    let isPlain = !(environment["NO_COLOR"] ?? "").isEmpty
    // GNU screen passes `COLORTERM` on, but not 24-bit colours.
    let isInScreen = environment["STY"]?.isEmpty == false
    let hasDirectColor = !isPlain && !isInScreen && ["truecolor", "24bit"].contains(environment["COLORTERM"])
    try Self.start(environment: environment, hasDirectColor: hasDirectColor)
    window = kuchi_window()
    raw()
    noecho()
    nonl()
    typeahead(-1)
    idcok(window, false)
    if !isPlain, has_colors() {
      start_color()
      use_default_colors()
    }
    let steps: [(colors: Int32, depth: ColorDepth)] = [
      (1 << 24, .direct), (256, .indexed), (16, .sixteen), (8, .eight),
    ]
    depth = steps.first { !isPlain && kuchi_colors() >= $0.colors }?.depth ?? .none
    // Until it has been suspended once, curses makes a write for every cursor movement.
    endwin()
  }

  /// Takes the screen over, at the start or after `leave`.
  func enter() {
    reset_prog_mode()
    clearok(window, true)
    shown = []
    isCaretShown = true
  }

  func leave() {
    curs_set(1)
    endwin()
  }

  func show(_ grid: Grid, caret: (column: Int, row: Int)?) {
    if grid.bounds != size {
      size = grid.bounds
      resize_term(Int32(size.height), Int32(size.width))
      clearok(window, true)
      shown = []
    }
    if !copyChanges(of: grid) {
      // Curses never reuses a colour pair, so when they run out the screen is painted afresh.
      pairs.reset()
      shown = []
      _ = copyChanges(of: grid)
    }
    leaveok(window, caret == nil)
    if let caret { wmove(window, Int32(caret.row), Int32(caret.column)) }
    wrefresh(window)
    if isCaretShown != (caret != nil) {
      isCaretShown.toggle()
      curs_set(isCaretShown ? 1 : 0)
    }
  }

  /// Draws a row again, after something other than curses has written on it.
  func redraw(row: Int) {
    wredrawln(window, Int32(row), 1)
    wrefresh(window)
  }

  /// Returns the grid that is on the screen, or a blank one if the screen is about to be cleared.
  func lastGrid(sized bounds: Rect) -> Grid {
    var grid = Grid(width: bounds.width, height: bounds.height)
    guard bounds == size else { return grid }
    for (index, cell) in shown.enumerated() where cell.glyph.width > 0 {
      grid.put(cell, column: index % size.width, row: index / size.width)
    }
    return grid
  }

  private static func start(environment: [String: String], hasDirectColor: Bool) throws {
    var status: Int32 = 0
    let isKnown = !hasDirectColor && setupterm(environment["TERM"], Descriptor.output.number, &status) == OK
    if isKnown, Int(bitPattern: tigetstr("cup")) == 0 {
      throw Failure("this terminal cannot move its cursor; check TERM, which is '\(environment["TERM"] ?? "")'")
    }
    // Every terminal with 256 colours understands kuchi's own terminfo entry, which curses expands much faster.
    let usesOwnEntry = !isKnown || tigetnum("colors") >= 256
    if usesOwnEntry {
      ThisProcess.setVariable("TERMINFO", to: TerminalDescription(hasDirectColor: hasDirectColor).terminfo)
    }
    let screen = kuchi_newterm(usesOwnEntry ? TerminalDescription.name : nil)
    // Editors and players must see the user's own setting.
    ThisProcess.setVariable("TERMINFO", to: environment["TERMINFO"])
    guard screen != nil else { throw Failure("cannot start curses on this terminal; check TERM") }
  }

  /// Passes the changed cells to curses. Returns false if the colour pairs ran out.
  private func copyChanges(of grid: Grid) -> Bool {
    var shown = exchange(&self.shown, with: [])
    defer { self.shown = shown }
    if shown.isEmpty {
      werase(window)
      shown = Array(repeating: Cell(on: .paper), count: grid.cells.count)
    }
    return grid.cells.withUnsafeBufferPointer { cells in
      guard let new = cells.baseAddress else { return true }
      return copyChanges(from: new, over: &shown)
    }
  }

  /// Passes curses each cell of `new` that differs from `old`, and updates `old`. Cells are compared as bytes, which is
  /// several times as fast as `==` and at worst draws a cell again.
  private func copyChanges(from new: UnsafePointer<Cell>, over old: UnsafeMutablePointer<Cell>) -> Bool {
    var hasPairs = true
    let rowBytes = size.width * MemoryLayout<Cell>.stride
    for row in size.rows {
      let new = new + row * size.width
      let old = old + row * size.width
      guard memcmp(new, old, rowBytes) != 0 else { continue }
      for column in size.columns where memcmp(new + column, old + column, MemoryLayout<Cell>.size) != 0 {
        if new[column].glyph.width > 0, !put(new[column], column: column, row: row) { hasPairs = false }
      }
      memcpy(old, new, rowBytes)
    }
    return hasPairs
  }

  /// Returns the default text colour for a background: an explicit light one on a dark background. A terminal that does
  /// not report its background is taken for dark, but its own text colour may well be black.
  private static func ink(on ground: Color) -> Color {
    switch ground {
    case .rgb(let color) where color.luma < 0.3: .rgb(RGB(0xE8E8EC))
    case .indexed(232...239): .indexed(254)
    default: .ink
    }
  }

  /// Passes one cell to curses. Returns false if there was no colour pair for it.
  private func put(_ cell: Cell, column: Int, row: Int) -> Bool {
    var attributes: attr_t = 0
    if cell.attributes.contains(.bold) { attributes |= KUCHI_BOLD }
    if cell.attributes.contains(.dim) { attributes |= KUCHI_DIM }
    if cell.attributes.contains(.italic) { attributes |= KUCHI_ITALIC }
    if cell.attributes.contains(.underline) { attributes |= KUCHI_UNDERLINE }
    // The terminal's own colours can only change places by reverse video.
    let isReversed = cell.foreground == .paper || cell.background == .ink
    if isReversed { attributes |= KUCHI_REVERSE }
    var (front, back) = isReversed ? (cell.background, cell.foreground) : (cell.foreground, cell.background)
    if front == .ink, cell.glyph != .space { front = Self.ink(on: back) }
    let found = depth == .none ? 0 : pairs.number(for: front, on: back)
    var pair = found ?? 0

    let glyph = cell.glyph
    // Where the C library gives a character another width than we did, the rest of the row would slip.
    let fits = glyph.scalar < 0x7F || TerminalDevice.width(of: glyph.scalar) == glyph.width
    var text = SIMD8<wchar_t>(repeating: 0)
    text[0] = wchar_t(fits ? glyph.scalar : 0x3F)
    if glyph.hasMarks {
      for (index, mark) in glyph.marks.filter({ TerminalDevice.width(of: $0) == 0 }).enumerated() {
        text[index + 1] = wchar_t(mark)
      }
    }
    var character = cchar_t()
    withUnsafeBytes(of: text) {
      _ = setcchar(&character, $0.bindMemory(to: wchar_t.self).baseAddress, attributes, 0, &pair)
    }
    mvwadd_wch(window, Int32(row), Int32(column), &character)
    if !fits, glyph.width == 2 { wadd_wch(window, &character) }
    return found != nil
  }
}
