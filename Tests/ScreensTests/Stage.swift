import Canvas
import Gestures
import Learning
import Library
import LibrarySupport
import PaintJobs
import Painter
import Screens
import TestSupport
import Testing
import UnicodeText

/// The app on a real library, with a clock that only the test moves.
final class Stage {
  static let cell = CellSize(width: 6, height: 12)

  let scratch = Scratch()
  let library: Library
  private(set) var app: App
  private(set) var time = 0.0
  private var painted: [(job: PaintJob, painting: Painting)] = []
  var now = Moment.noon()

  init(
    _ deck: String = numberedDeck(3), size: (Int, Int) = (80, 24), depth: ColorDepth = .direct, config: String = "",
    name: String = "d.txt", welcomes: Bool = false, tag: String? = nil, graphics: Graphics? = nil,
    setUp: (Scratch) throws -> Void = { _ in }
  ) throws {
    try setUp(scratch)
    try scratch.write("home/config", config)
    library = try scratch.library()
    let opened = try FlashDeck([library.resolver.open(scratch.write(name, deck))], query: .combining(tags: tag))
    app = App(
      library: library.services, start: welcomes ? .welcome(then: opened) : .study(opened, cram: false),
      display: Display(depth: depth),
      bounds: Rect(width: size.0, height: size.1), time: 0, now: .noon(), random: SeededRandom(seed: 1))
    if let graphics { app.setGraphics(graphics) } else { app.disablePainter(because: "") }
    _ = app.render()
  }

  /// One Anki note, of a type with these fields and templates.
  convenience init(
    note fields: KeyValuePairs<String, String>, front: String, back: String, css: String = "",
    size: (Int, Int) = (80, 24),
    graphics: Graphics? = nil, setUp: (Scratch) throws -> Void = { _ in }
  ) throws {
    let names = fields.map { #"{"name":"\#($0.key)"}"# }.joined(separator: ",")
    let type = #"[{"name":"T","type":\#(front.includes("cloze:") ? 1 : 0),"css":"\#(css)","flds":[\#(names)],"#
    let row = fields.map(\.value).joined(separator: "\t")
    try self.init("#deck:d\n#notetype:T\n#cards column:1\n0\t\(row)", size: size, graphics: graphics) {
      try $0.write("note-types.json", type + #""tmpls":[{"qfmt":"\#(front)","afmt":"\#(back)"}]}]"#)
      try setUp($0)
    }
  }

  /// Quits, and types `kuchi` on the day given.
  func launch(on day: Int) throws {
    now = .noon(day)
    app = try App(
      library: library.services, start: .study(FlashDeck(day: library.study.agenda(at: now)), cram: false),
      display: Display(depth: .direct), bounds: app.grid.bounds, time: time, now: now, random: SeededRandom(seed: 1))
    app.disablePainter(because: "")
    wait()
  }

  var jobs: [PaintJob] { painted.map(\.job) }

  func bitmap(of job: PaintJob) -> Bitmap? { painted.last { $0.job == job }?.painting.bitmap }

  /// Does every job that is wanted. A stage has a painter only if it was given `graphics`.
  func paint(with paint: (PaintJob) -> Painting = Painter().paint) {
    while let job = app.nextPaintJob {
      painted.append((job, paint(job)))
      app.take(painted.last!.painting, for: job)
      _ = app.render()
    }
    wait()
  }

  /// The screen's text, with the blocks of a card's edge as spaces.
  var lines: [String] {
    _ = app.render()
    return app.grid.lines.map { line in
      String(line.map { ("▀"..."▟").contains($0) ? " " : $0 }.reversed().drop { $0 == " " }.reversed())
    }
  }

  /// The rows that have text, without their spacing.
  var text: [String] { lines.map(\.collapsed).filter { !$0.isEmpty } }
  var grades: [Int] { get throws { try library.reviews().map(\.grade.rawValue) } }

  func shows(_ words: String) -> Bool { lines.contains { $0.includes(words) } }

  func place(of words: String) -> (column: Int, row: Int)? {
    lines.enumerated().reversed().lazy.compactMap { row, line in line.cut(at: words).map { ($0.before.cellWidth, row) }
    }.first
  }

  func wait(_ seconds: Double = 2) {
    time += seconds
    app.advance(time: time, now: now)
    app.finishDeferredWork()
    _ = app.render()
  }

  func press(_ keys: Key...) {
    for key in keys { app.handle(.key(key)) }
    wait()
  }

  func type(_ text: String) { for character in text { app.handle(.key(.character(character))) } }

  func pointer(_ phase: PointerEvent.Phase, _ column: Int, _ row: Int, button: PointerEvent.Button = .left) {
    app.handle(.pointer(PointerEvent(phase, at: Point(column: column, row: row), time: time, button: button)))
  }

  func drag(_ path: (Int, Int)..., holding: Bool = false, button: PointerEvent.Button = .left) {
    pointer(.press, path[0].0, path[0].1, button: button)
    if holding { wait(0.6) }
    for step in path.dropFirst() { pointer(.move, step.0, step.1, button: button) }
    pointer(.release, path.last!.0, path.last!.1, button: button)
    wait()
  }

  func click(_ words: String, _ location: SourceLocation = #_sourceLocation) throws {
    drag(try #require(place(of: words), "\(words) is not among \(text)", sourceLocation: location))
  }
}
