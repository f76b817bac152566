import Canvas
import Platform

/// What the terminal has said about its graphics.
struct GraphicsAbilities: Equatable {
  /// Seconds to wait for the terminal's answers. After that, cards are drawn in cells until it does answer.
  private static let answerTimeout: Double = 0.3
  private static let leastSixelColors: Int = 64

  var name: TerminalName = TerminalName("")
  var hasKitty: Bool = false
  var readsSharedMemory: Bool = false
  var hasSixel: Bool = false
  var sixelColors: Int = 256
  /// The largest sixel image that the terminal takes, in pixels. The default is xterm's limit.
  var largestSixel: Rect = Rect(width: 1000, height: 1000)
  /// The cell size that the terminal reported, for when the kernel does not know it.
  var cell: CellSize?
  /// When to stop waiting for the terminal's last answer. Nil when none is awaited.
  private(set) var deadline: Double?

  static func shareOnePixel() -> String? { [UInt8](repeating: 0, count: 3).withUnsafeBytes(SharedMemory.share) }

  /// Returns a kitty query that gets no reply. A terminal that can read the shared memory shows that by removing it.
  static func silentQuestion(sharing name: String) -> [UInt8] {
    KittyCommands.command("i=\(TerminalReport.sharedQuestion),a=q,s=1,v=1,f=24,t=s", payload: base64(Array(name.utf8)))
  }

  /// Returns the graphics queries, which use real images of one pixel, and starts the wait. The caller must send the
  /// device query after them, since every terminal answers it and that answer ends the wait.
  mutating func questions(sharing name: String?, at time: Double) -> String {
    deadline = time + Self.answerTimeout
    let shared = name.map { String(decoding: base64(Array($0.utf8)), as: UTF8.self) }
    return "\u{1B}_Gi=\(TerminalReport.directQuestion),a=q,s=1,v=1,f=24,t=d;AAAA\u{1B}\\"
      + (shared.map { "\u{1B}_Gi=\(TerminalReport.sharedQuestion),a=q,s=1,v=1,f=24,t=s;\($0)\u{1B}\\" } ?? "")
      + "\u{1B}[>q\u{1B}[?1;1;0S\u{1B}[?2;1;0S\u{1B}[16t"
  }

  mutating func take(_ answer: TerminalReport.Ability) {
    switch answer {
    case .name(let own): name = own
    case .kitty: hasKitty = true
    case .sharedMemory: readsSharedMemory = true
    case .sixelColors(let count): sixelColors = count
    case .largestSixel(let size): largestSixel = size
    case .cell(let size): cell = size
    case .device(let hasSixel):
      self.hasSixel = hasSixel
      deadline = nil
    }
  }

  mutating func advance(to time: Double) {
    if let deadline, time >= deadline { self.deadline = nil }
  }

  var usesKitty: Bool { hasKitty && !name.needsSixel }

  /// Returns the presenter for the terminal's protocol, or nil if it has no usable one. Also nil until the last answer,
  /// since the terminal's name may overrule the other answers.
  func presenter(cell: CellSize) -> (any Presenter)? {
    guard deadline == nil, !name.overstatesGraphics else { return nil }
    if usesKitty {
      return KittyPresenter(cell: cell, keepsDeleted: name.keepsDeletedImages) { [readsSharedMemory] in
        readsSharedMemory ? SharedMemory.share($0) : nil
      }
    }
    guard hasSixel, sixelColors >= Self.leastSixelColors else { return nil }
    return SixelPresenter(cell: cell, colors: sixelColors, largest: largestSixel)
  }
}
