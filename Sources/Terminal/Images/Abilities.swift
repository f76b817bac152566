import Canvas
import Platform

/// What the terminal has said about its graphics.
struct Abilities: Equatable {
  /// A terminal that has not answered by then is drawn to in cells, until it does.
  private static let patience: Double = 0.3
  private static let leastSixelColors: Int = 64

  var name: TerminalName = TerminalName("")
  var hasKitty: Bool = false
  var readsSharedMemory: Bool = false
  var hasSixel: Bool = false
  var sixelColors: Int = 256
  /// xterm's, unless a terminal says otherwise.
  var largestSixel: Rect = Rect(width: 1000, height: 1000)
  /// For when the kernel does not know it.
  var cell: CellSize?
  /// Until when the last of the answers is waited for.
  private(set) var deadline: Double?

  static func shareOnePixel() -> String? { [UInt8](repeating: 0, count: 3).withUnsafeBytes(SharedMemory.share) }

  /// A terminal that can read shared memory shows that by removing it.
  static func silentQuestion(sharing name: String) -> [UInt8] {
    KittyCommands.command("i=\(TerminalReport.sharedQuestion),a=q,s=1,v=1,f=24,t=s", payload: base64(Array(name.utf8)))
  }

  /// Asked with real images of one pixel. The answer about the device, which every terminal gives, must come last.
  mutating func questions(sharing name: String?, at time: Double) -> String {
    deadline = time + Self.patience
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

  /// None before the last of the answers, which may bring a name that overrules the others.
  func presenter(cell: CellSize) -> (any Presenter)? {
    guard deadline == nil, !name.claimsFalsely else { return nil }
    if usesKitty {
      return KittyPresenter(cell: cell, keepsDeleted: name.keepsDeletedImages) { [readsSharedMemory] in
        readsSharedMemory ? SharedMemory.share($0) : nil
      }
    }
    guard hasSixel, sixelColors >= Self.leastSixelColors else { return nil }
    return SixelPresenter(cell: cell, colors: sixelColors, largest: largestSixel)
  }
}
