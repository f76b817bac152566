import Canvas
import Learning
import Platform
import Testing
import UnicodeText

@testable import Terminal

let cell = CellSize(width: 10, height: 20)

func solid(_ pixel: UInt32, _ width: Int, _ height: Int) -> Bitmap {
  Bitmap(width: width, height: height, pixels: Array(repeating: pixel, count: width * height))
}

func layer(_ images: (Pose, Double, Double)..., windows: [Rect] = [Rect(width: 20, height: 9)]) -> ImageLayer {
  var layer = ImageLayer()
  layer.images = images.map { ImageLayer.Image($0, centerX: $1, centerY: $2) }
  layer.windows = windows
  return layer
}

extension [UInt8] {
  var commands: [String] {
    String(decoding: self, as: UTF8.self).substituting(",q=2", "").pieces("\u{1B}").filter { $0.count > 1 }
  }
}

@Suite struct KittyTests {
  let grid = Grid(width: 20, height: 10)

  @Test func anImageIsSentOnceAndThenOnlyPlaced() {
    var shared: [[UInt8]] = []
    var kitty = KittyPresenter(cell: cell) { bytes in
      shared.append(Array(bytes.prefix(4)))
      return "/n"
    }
    let pose = Pose(solid(0x8040_2000, 30, 40))
    #expect(
      kitty.update(to: layer((pose, 50, 50)), over: grid).bytes.commands == [
        "_Ga=t,i=100,f=32,s=30,v=40,t=s,S=4800;L24=", "[2;4H", "_Ga=p,i=100,p=10000,x=0,y=0,w=30,h=40,X=5,Y=10,z=1,C=1",
      ])
    #expect(shared == [[128, 64, 0, 128]])
    #expect(kitty.update(to: layer((pose, 50, 50)), over: grid).bytes.isEmpty)
    let moved = kitty.update(to: layer((pose, 5, 50)), over: grid)
    #expect(moved.bytes.commands == ["[2;1H", "_Ga=p,i=100,p=10000,x=10,y=0,w=20,h=40,X=0,Y=10,z=1,C=1"])
    #expect(!moved.hasPixels)
    var turned = pose
    turned.angle = .pi / 2
    let commands = kitty.update(to: layer((turned, 50, 50)), over: grid).bytes.commands
    #expect([commands.first, commands.last] == ["_Ga=t,i=101,f=32,s=40,v=30,t=s,S=4800;L24=", "_Ga=d,d=I,i=100"])
    #expect(kitty.clear().commands == ["_Ga=d,d=I,i=101"])
  }

  @Test func whatFloatsOverAnImageIsCutOutOfIt() {
    var kitty = KittyPresenter(cell: cell) { _ in "/n" }
    let pose = Pose(solid(0xFF00_0000, 20, 60))
    let windows = Rect(width: 20, height: 9).subtracting(Rect(y: 1, width: 20, height: 1))
    let cut = kitty.update(to: layer((pose, 10, 30), windows: windows), over: grid).bytes.commands
    #expect(
      cut.filter { $0.begins("_Ga=p") }.map { $0.pieces(",")[2...6].joined() } == [
        "p=10000x=0y=0w=20h=20", "p=10001x=0y=40w=20h=20",
      ])
    #expect(kitty.update(to: layer((pose, 10, 30)), over: grid).bytes.commands.last == "_Ga=d,d=i,i=100,p=10001")
  }

  @Test func withoutSharedMemoryItIsCompressedAndSentInChunks() {
    var (kitty, random) = (KittyPresenter(cell: cell) { _ in nil }, SeededRandom(seed: 1))
    let noise = Bitmap(
      width: 50, height: 50, pixels: (0..<2500).map { _ in UInt32.random(in: 0xFF00_0000 ... .max, using: &random) })
    let chunks = kitty.update(to: layer((Pose(noise), 50, 50)), over: grid).bytes.commands.compactMap {
      $0.cut(at: ";")
    }
    #expect(chunks.prefix(3).map(\.before) == ["_Ga=t,i=100,f=32,s=50,v=50,o=z,m=1", "_Gm=1", "_Gm=0"])
    #expect(chunks.prefix(2).map(\.after.count) == [4096, 4096])
  }
}

@Suite struct SixelTests {
  /// The pixels that a sixel string paints, as percentages.
  private func decode(_ bytes: [UInt8]) -> (width: Int, pixels: [[Int]?]) {
    var rest = bytes.drop { $0 != UInt8(ascii: "\"") }.dropFirst().dropLast(2)
    func numbers() -> [Int] {
      let run = rest.prefix { "0123456789;".utf8.contains($0) }
      rest = rest.dropFirst(run.count)
      return String(decoding: run, as: UTF8.self).pieces(";").compactMap { Int($0) }
    }
    let size = numbers()
    var pixels = [[Int]?](repeating: nil, count: size[2] * size[3])
    var (palette, color, x, top, count): ([Int: [Int]], Int, Int, Int, Int) = ([:], 0, 0, 0, 1)
    while let byte = rest.popFirst() {
      switch Unicode.Scalar(byte) {
      case "#":
        let values = numbers()
        color = values[0]
        if values.count == 5 { palette[color] = Array(values[2...]) }
      case "!": count = numbers()[0]
      case "$": x = 0
      case "-": (x, top) = (0, top + 6)
      default:
        for column in x..<x + count {
          for row in 0..<6 where (byte - 63) >> row & 1 == 1 { pixels[(top + row) * size[2] + column] = palette[color] }
        }
        (x, count) = (x + count, 1)
      }
    }
    return (size[2], pixels)
  }

  @Test(arguments: 1...20) func anyPictureOfFewColoursComesBackAsItWas(seed: Int) {
    var random = SeededRandom(seed: UInt64(seed))
    let (width, height) = (Int.random(in: 1...130, using: &random), Int.random(in: 1...15, using: &random))
    let colors: [UInt32: [Int]] = [0xFF00_0000: [0, 0, 0], 0xFFFF_3300: [100, 20, 0], 0xFF33_66CC: [20, 40, 80]]
    var pixels: [UInt32] = []
    while pixels.count < width * height {
      pixels += repeatElement(
        colors.keys.sorted().randomElement(using: &random)!, count: .random(in: 1...seed * seed, using: &random))
    }
    pixels = Array(pixels.prefix(width * height))
    var palette = SixelPalette(capacity: 256)
    palette.choose(for: [Bitmap(width: width, height: height, pixels: pixels)], on: RGB(0))
    let decoded = decode(SixelEncoder.encode(pixels, width: width, palette: &palette))
    #expect(decoded.width == width)
    #expect(decoded.pixels == pixels.map { colors[$0] })
  }

  @Test func aLargeImageIsTiledAndNeverReachesTheLastRow() {
    var sixel = SixelPresenter(cell: cell, colors: 256, largest: Rect(width: 120, height: 105))
    let commands = sixel.update(
      to: layer((Pose(solid(0xFFFF_0000, 200, 400)), 100, 100)), over: Grid(width: 20, height: 10)
    ).bytes.commands
    #expect(
      commands.map { $0.pieces("#")[0] } == [
        "[1;1H", "P0;1q\"1;1;120;100", "[1;13H", "P0;1q\"1;1;80;100", "[6;1H", "P0;1q\"1;1;120;78", "[6;13H",
        "P0;1q\"1;1;80;78",
      ])
  }

  @Test func onlyWhatHasChangedIsSentAgainAndTextBetweenGroupsStays() {
    var sixel = SixelPresenter(cell: cell, colors: 256, largest: Rect(width: 1000, height: 1000))
    var shown = layer((Pose(solid(0xFFFF_0000, 40, 40)), 20, 20), (Pose(solid(0xFF00_00FF, 100, 120)), 150, 80))
    shown.images[1].group = 1
    func sent() -> [String] {
      sixel.update(to: shown, over: Grid(width: 20, height: 10)).bytes.commands.map { $0.pieces("#")[0] }
    }
    #expect(sent() == ["[1;1H", "P0;1q\"1;1;40;40", "[2;11H", "P0;1q\"1;1;100;120"])
    var ink = ImageLayer.Image(Pose(solid(0xFF00_FF00, 20, 20)), centerX: 130, centerY: 70)
    (ink.group, ink.isFleeting) = (1, true)
    shown.images.append(ink)
    #expect(sent() == ["[4;13H", "P0;1q\"1;1;20;20"])
    shown.images.removeLast()
    #expect(sent() == ["[4;13H", "P0;1q\"1;1;20;20"])
    #expect(sent() == [])
  }

  @Test func aShadowGivesWayToTextAndUncoveredCellsAreWrittenAgain() {
    var screen = ImageScreen()
    screen.abilities.take(.device(hasSixel: true))
    var grid = Grid(width: 20, height: 10)
    _ = screen.reset(cell: cell, bounds: grid.bounds)
    grid.draw("above", in: Rect(x: 4, y: 1, width: 5, height: 1), .left, Style(.ink))
    var before = grid
    before.draw("card", in: Rect(x: 4, y: 2, width: 4, height: 1), .left, Style(.ink, on: .indexed(1)))
    let card = Pose(solid(0xFFFF_0000, 80, 80), margin: 20)
    let first = screen.frame(of: grid, under: layer((card, 60, 60))) { before }
    #expect(first.update.bytes.commands.map { $0.pieces("#")[0] } == ["[3;3H", "P0;1q\"1;1;80;60"])
    #expect(first.grids.map { $0[4, 2] } == [Cell(on: .indexed(1))])
    let gone = screen.frame(of: grid, under: ImageLayer()) { before }
    #expect(gone.grids.map { $0[2, 4].attributes } == [.bold, []])
    #expect(gone.grids.last?.cells == grid.cells)
  }
}

@Suite struct AbilityTests {
  @Test(arguments: [
    ("\u{1B}_Gi=31;OK\u{1B}\\\u{1B}_Gi=32;OK\u{1B}\\\u{1B}[?62;c", Graphics.pixels(.init(cell: cell))),
    (
      "\u{1B}_Gi=31;OK\u{1B}\\\u{1B}_Gi=32;EBADF:no\u{1B}\\\u{1B}[?62;4c",
      .pixels(.init(cell: cell, wantsFlatColors: true))
    ),
    ("\u{1B}[?1;0;1024S\u{1B}[?63;1;4c", .pixels(.init(cell: cell, wantsFlatColors: true))),
    ("\u{1B}P>|Zellij(4301)\u{1B}\\\u{1B}[?62;4c", .none),
    ("\u{1B}P>|Zellij(4500)\u{1B}\\\u{1B}[?62;4;52c", .pixels(.init(cell: cell, wantsFlatColors: true))),
    ("\u{1B}[?1;0;16S\u{1B}[?63;4c", .none), ("\u{1B}[?4;6c", .none), ("", .unknown),
  ]) func theAnswersDecide(answers: String, graphics: Graphics) {
    var (screen, decoder) = (ImageScreen(), InputDecoder())
    _ = screen.abilities.questions(sharing: nil, at: 0)
    for case .ability(let ability) in decoder.decode(Array(("\u{1B}[6;20;10t" + answers).utf8), at: 0) {
      screen.abilities.take(ability)
    }
    _ = screen.reset(cell: nil, bounds: Rect(width: 80, height: 24))
    #expect(screen.graphics == graphics)
  }

  @Test(arguments: [(0.03, false), (0.15, true)]) func aTerminalIsSlowIfItsAnswersAre(seconds: Double, isSlow: Bool) {
    var pacer = Pacer()
    for frame in 0..<8 {
      pacer.didSend(at: Double(frame), isMoving: true)
      pacer.didAnswer(at: Double(frame) + (frame == 6 ? 0.8 : seconds))
    }
    #expect(pacer.isSlow == isSlow)
    pacer.advance(to: 1000, isMoving: false)
    #expect(!pacer.isSlow)
  }

  @Test func aSilentTerminalIsWaitedForOnlyOnce() {
    var pacer = Pacer()
    for _ in 0..<2 { pacer.didSend(at: 0, isMoving: false) }
    #expect(pacer.deadline == 1)
    pacer.advance(to: 1, isMoving: false)
    for _ in 0..<5 { pacer.didSend(at: 1, isMoving: false) }
    #expect([pacer.isBehind, pacer.isSlow, pacer.isIdle] == [false, true, false])
  }
}

@Suite struct PoseTests {
  @Test func aTurnedEdgeIsSmoothOnEverySide() {
    let pixels = (0..<3600).map { (10..<50).contains($0 % 60) && (10..<50).contains($0 / 60) ? UInt32.max : 0 }
    var pose = Pose(Bitmap(width: 60, height: 60, pixels: pixels))
    pose.angle = 0.1
    let turned = pose.rendered(on: RGB(0))
    let (along, across) = (24..<42, [0..<33, 33..<66])
    func isSoft(_ pixel: UInt32) -> Bool { pixel != 0 && pixel != .max }
    for half in across {
      #expect(along.count { x in half.contains { isSoft(turned[x, $0]) } } > 15)
      #expect(along.count { y in half.contains { isSoft(turned[$0, y]) } } > 15)
    }
  }

  @Test func sinkingKeepsTheAlphaAndFadingDoesNot() {
    var pose = Pose(solid(0xFFFF_0000, 1, 1))
    pose.brightness = 0.5
    #expect(pose.rendered(on: RGB(0x0000FF)).pixels == [0xFF7F_007F])
    (pose.brightness, pose.opacity) = (1, 0.5)
    #expect(pose.rendered(on: RGB(0x0000FF)).pixels == [0x7F7F_0000])
  }
}
