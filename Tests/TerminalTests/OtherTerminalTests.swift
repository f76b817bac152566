import Canvas
import Gestures
import Learning
import Platform
import Testing
import UnicodeText

@testable import Terminal

/// What a terminal has on its screen and in its memory, after its own source's handling of images.
private struct Model {
  enum Kind: String, CaseIterable {
    case konsole = "Konsole 22.12.3"
    case iTerm = "iTerm2 3.6.11"
    case code = "xterm.js(6.1.0)"
  }

  let kind: Kind
  /// The pixels that it keeps, by an image's id. iTerm2 keeps a texture of every one that was sent.
  private(set) var kept: [String: Int] = [:]
  private var placements: Set<[String]> = []
  /// The cells that have sixel.
  private var painted: Set<[Int]> = []
  private var cursor = [0, 0]
  private var last: Grid?

  init(_ kind: Kind) { self.kind = kind }

  var showsImages: Bool { !placements.isEmpty || !painted.isEmpty }
  var paintedColumns: [Int] { painted.map { $0[1] } }

  mutating func take(_ frame: ImageScreen.Frame) {
    if frame.clears { (painted, placements) = ([], []) }
    for grid in frame.grids {
      // Text erases an image, except in xterm.js.
      if let last, kind != .code { painted = painted.filter { grid[$0[1], $0[0]] == last[$0[1], $0[0]] } }
      last = grid
    }
    take(frame.update.bytes)
  }

  mutating func take(_ bytes: [UInt8]) {
    for command in bytes.commands {
      let keys = Dictionary(
        command.dropFirst(2).prefix { $0 != ";" }.split(separator: ",").compactMap { String($0).cut(at: "=") }
      ) { $1 }
      let numbers = command.prefix { $0 != "#" }.split { !$0.isNumber }.compactMap { Int($0) }
      switch command.first == "_" ? keys["a"] : command.first == "P" ? "sixel" : "move" {
      case "move": cursor = numbers.map { $0 - 1 }
      case "t": kept[kind == .iTerm ? "\(kept.count)" : keys["i"]!] = Int(keys["s"]!)! * Int(keys["v"]!)!
      case "p": placements.insert([keys["i"]!, keys["p"]!] + (kind == .code ? cursor.map(String.init) : []))
      case "d": placements = placements.filter { $0[0] != keys["i"] || $0.count > 2 }
      case "sixel":
        for row in 0..<numbers[5] / cell.height {
          for column in 0..<numbers[4] / cell.width { painted.insert([cursor[0] + row, cursor[1] + column]) }
        }
      default: break
      }
    }
  }
}

@Suite struct OtherTerminalTests {
  let grid = Grid(width: 20, height: 10)

  @Test(arguments: ["Konsole 22.12.3", "iTerm2 3.6.11", "xterm.js(6.1.0)"])
  func memoryStaysLevelAndNothingIsLeftBehind(name: String) throws {
    var (model, screen, decoder) = (Model(try #require(Model.Kind(rawValue: name))), ImageScreen(), InputDecoder())
    let answers = "\u{1B}_Gi=31;OK\u{1B}\\\u{1B}P>|\(name)\u{1B}\\\u{1B}[?62;1;4c"
    for case .ability(let ability) in decoder.decode(Array(answers.utf8), at: 0) { screen.abilities.take(ability) }
    _ = screen.reset(cell: cell, bounds: grid.bounds)
    for number in 0..<1000 {
      let (under, top) = (Pose(solid(0xFF80_0000, 40, 40)), Pose(solid(0xFFFF_0000, 40, 40)))
      let x = Double(number % 2 == 0 ? 40 : 140)
      model.take(screen.frame(of: grid, under: layer((under, x, 70), (top, x, 60))) { grid })
      try #require(model.showsImages && model.paintedColumns.allSatisfy { abs(Double($0) * 10 - x) <= 20 })
    }
    #expect(model.kept.count <= 4)
    model.take(screen.frame(of: grid, under: ImageLayer()) { grid })
    #expect(!model.showsImages)
    model.take(screen.reset(cell: cell, bounds: grid.bounds))
    #expect(model.kept.values.allSatisfy { $0 == 1 })
  }

  @Test func thePointerLeavingKittysWindowIsNoMove() {
    var decoder = InputDecoder()
    #expect(decoder.decode(Array("\u{1B}[<288;5;5M".utf8), at: 0).isEmpty)
  }
}

@Suite struct TmuxTests {
  @Test func eachCellNamesItsRowAndColumnAndTextShowsThroughAShadow() {
    var (presenter, grid) = (PlaceholderPresenter(cell: cell, id: 42) { _ in "/n" }, Grid(width: 6, height: 3))
    grid.draw("abcdef", in: grid.bounds, .left, Style(.ink))
    let (shadow, card) = (Pose(solid(0x2000_0000, 30, 40)), Pose(solid(0xFFFF_0000, 10, 40)))
    let update = presenter.update(to: layer((shadow, 25, 20), (card, 25, 20)), over: grid)
    #expect(
      String(decoding: update.bytes, as: UTF8.self)
        == "\u{1B}Ptmux;\u{1B}\u{1B}_Ga=T,U=1,i=42,p=1,c=3,r=2,f=32,s=30,v=40,t=s,S=4800,q=2;L24=\u{1B}\u{1B}\\\u{1B}\\"
    )
    let marked = presenter.marked(grid)
    let piece = "\u{10EEEE}"
    #expect(
      marked.lines == [
        "ab\(piece)\u{305}\u{30D}def", " \(piece)\u{30D}\u{305}\(piece)\u{30D}\u{30D}\(piece)\u{30D}\u{30E}", "",
      ])
    #expect(marked[2, 0].foreground == .indexed(42))
    #expect(presenter.update(to: ImageLayer(), over: grid).bytes.commands.contains("_Ga=d,d=I,i=42"))
    #expect(presenter.marked(grid).cells == grid.cells)
  }

  @Test(
    arguments: [
      (["kitty(0.41.1)|a"], true), (["ghostty 1.2.0|b", "XTerm(379)|other"], true), (["kitty(0.26.5)|a"], false),
      (["kitty(0.41.1)|a", "XTerm(379)|b"], false), (["tmux 3.5a|a"], false), (["WezTerm 20240203|a"], false),
      ([], false),
    ] as [([String], Bool)]) func everyTerminalThatShowsThePaneMustHavePlaceholders(clients: [String], hasPixels: Bool)
  {
    let report = TmuxReport(
      "pane|/dev/pts/1|3.5a|1|0|a,b\nallow-passthrough off\n" + clients.map { "client|7|10|20|\($0)\n" }.joined())
    #expect(report.outside == (hasPixels ? TmuxReport.Outside(cell: cell, isOneTerminal: true) : nil))
    #expect(report.passthrough == "off" && report.neighbours == (false, true))
  }

  @Test(
    arguments: [
      ([30, 20, 9], true), ([30, 12, 11, 10], false), ([3, 2, 1, 0], true), ([50, 65, 79], false), ([0], false),
    ]
      as [([Int], Bool)]) func aDragThatLeavesThePaneIsLetGo(columns: [Int], isLetGo: Bool)
  {
    var exit = PaneExit()
    for (place, column) in columns.enumerated() {
      let pointer = PointerEvent(place == 0 ? .press : .move, at: Point(column: column, row: 5), time: 1)
      exit.take(pointer, borders: (0, nil))
    }
    var resized = exit
    #expect((resized.release(at: 1.1, isResized: true) != nil) == isLetGo)
    #expect(exit.release(at: 1.3) == nil)
    let release = PointerEvent(.release, at: Point(column: columns[columns.count - 1], row: 5), time: 2)
    #expect(exit.release(at: 2) == (isLetGo ? release : nil))
    #expect(exit.release(at: 3) == nil)
  }

  @Test func framesThatCannotBeAskedAboutAreSpacedOut() {
    var pacer = Pacer()
    pacer.didSendBlindly(at: 1)
    pacer.advance(to: 1.05, isMoving: true)
    #expect(pacer.isBehind)
    pacer.advance(to: 1.07, isMoving: true)
    #expect(!pacer.isBehind && !pacer.isSlow)
  }
}
