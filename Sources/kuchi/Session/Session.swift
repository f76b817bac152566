import Canvas
import Gestures
import Learning
import Library
import PaintJobs
import Platform
import Screens
import Terminal
import UnicodeText

/// The run loop. It sleeps until input, a gesture's deadline, the next frame of an animation or the turn of the day.
final class Session {
  private static let frameTime: Double = 1.0 / 60

  private let library: Library
  private let terminal: Terminal
  private let app: App
  private let editor: Editor
  private let clipboard: Clipboard
  private let player: Player = Player()
  private let painter: PainterLink = PainterLink()
  private let folderWatcher: FolderWatcher = FolderWatcher()
  private let anki: AnkiWatch = AnkiWatch()
  private let trace: OutputFile?
  private var sync: ChildProcess?
  private var frames: Int = 0
  /// The Unix time at which the day next turns; 0 until that has been worked out.
  private var rollover: Int = 0
  /// The day that ends then, and is then backed up.
  private var day: Day?
  private var lastFrame: Double = 0

  init(library: Library, start: App.Start, environment: [String: String], trace: OutputFile?) throws {
    self.library = library
    self.trace = trace
    (editor, clipboard) = (Editor(environment: environment), Clipboard(environment: environment))
    terminal = try Terminal(environment: environment, work: library.services.work) { Clock.uptime }
    // rxvt and Konsole say their colours as "foreground;background".
    let seemsLight = ["7", "15"].contains(environment["COLORFGBG"]?.pieces(";").last)
    let display = Display(depth: terminal.depth, seemsLight: seemsLight)
    app = App(
      library: library.services, start: start, display: display, bounds: terminal.bounds,
      time: Clock.uptime, now: Clock.now, random: .unpredictable)
    if let absence = painter.absence { app.disablePainter(because: absence) }
  }

  /// Returns the signal that ended the session, or nil if the learner quit. If the app starts on a preview of a deck,
  /// `openWhole` is called once its first card is on the screen.
  func run(notices: [String], hasImported: Bool, openWhole: (() throws -> FlashDeck)?) throws -> Int32? {
    var isOpen = false
    defer {
      if isOpen { app.finishDeferredWork() }
      terminal.leave()
      player.stop()
      painter.stop()
      _ = sync?.wait()
    }
    if !notices.isEmpty { app.notify(notices.joined(separator: "\n")) }
    draw()
    // Input that was meant for a previewed card must not reach another that has taken its place.
    var dropsInput = false
    if let openWhole {
      terminal.beginWork()
      dropsInput = !app.replacePreview(with: try openWhole())
      draw()
    }
    isOpen = true
    startSync()
    if hasImported { Background.fit(library, afterImport: true) }
    var isBehind = false
    while true {
      terminal.beginWork()
      // A card that has come into sight may have asked for its sound.
      let requests = app.takeRequests()
      guard requests.allSatisfy(fulfil) else { return nil }
      if app.finishDeferredWork() || !requests.isEmpty { isBehind = !drawIfTaken() }
      if let job = app.nextPaintJob { painter.start(job, at: Clock.uptime) }
      folderWatcher.watch(app.followsFiles ? library.refresher.folders : [])
      anki.watch(library.link.profile)
      let events = terminal.wait(
        until: dropsInput ? 0 : deadline(isBehind: isBehind), hasFrameWaiting: isBehind,
        alsoFor: [painter.channel, folderWatcher.descriptor, sync == nil ? anki.descriptor : nil].compactMap { $0 })
      let time = Clock.uptime
      terminal.beginWork()
      takePainting(at: time)
      if folderWatcher.hasSettledChanges(at: time) { app.lookForChanges() }
      if sync == nil, anki.hasClosed(at: time) || (anki.isInPause(at: time) && hasChangesForAnki) { startSync() }
      if events.isEmpty { app.advance(time: time, now: Clock.now) }
      for event in events {
        switch event {
        case .terminated(let signal): return signal
        case .input(let input) where dropsInput && input != .key(.control("c")): continue
        case .input(.pointer(let pointer)): app.advance(time: pointer.time, now: Clock.now)
        default: app.advance(time: time, now: Clock.now)
        }
        terminal.beginWork()
        handle(event)
        guard app.takeRequests().allSatisfy(fulfil) else { return nil }
      }
      dropsInput = false
      isBehind = !drawIfTaken()
    }
  }

  private var hasChangesForAnki: Bool { ((try? library.link.status(at: Clock.now))?.waiting ?? 0) > 0 }

  private func startSync() {
    anki.watch(library.link.profile)
    anki.noteExchangeBegan()
    sync = Background.sync(library)
  }

  private func takePainting(at time: Double) {
    switch painter.poll(at: time) {
    case .painted(let job, let painting): app.take(painting, for: job)
    case .lost(let reason): app.disablePainter(because: reason)
    case nil: break
    }
  }

  private func handle(_ event: Terminal.Event) {
    switch event {
    case .input(let input):
      app.handle(input)
      anki.noteInput(at: Clock.uptime)
    case .background(let color): app.setBackground(color)
    case .resized: app.resize(to: terminal.bounds)
    case .terminated: break
    case .childEnded:
      clipboard.childEnded()
      if let trouble = player.childEnded() { app.notify(trouble) }
      guard let succeeded = sync?.poll() else { return }
      sync = nil
      anki.noteExchangeEnded()
      if succeeded { app.reload() } else { app.notify("Sync failed; `kuchi sync` says why.") }
    }
  }

  /// Returns false for the request to quit.
  private func fulfil(_ request: Request) -> Bool {
    var trouble: String?
    switch request {
    case .quit: return false
    case .sync: if sync == nil { startSync() }
    case .fit: Background.fit(library, afterImport: true)
    case .bell: terminal.ring()
    case .sound(let sound, let isAsked):
      trouble = player.start(sound, isAsked: isAsked, speechCommand: app.settings.speechCommand)
    case .stopSound: player.stop()
    case .open(let path): trouble = player.open(path)
    case .copy(let text): clipboard.put(text, through: terminal)
    case .suspend:
      terminal.suspend()
      app.resize(to: terminal.bounds)
    case .repaint: terminal.repaint()
    case .edit(let place):
      terminal.lend { trouble = editor.edit(place) }
      app.resize(to: terminal.bounds)
      app.advance(time: Clock.uptime, now: Clock.now)
      terminal.beginWork()
      app.finishEditing()
    }
    if let trouble { app.notify(trouble) }
    return true
  }

  /// While the terminal is behind, frames are dropped, and the latest is drawn once it has caught up.
  private func drawIfTaken() -> Bool {
    guard terminal.acceptsOutput else { return false }
    draw()
    return true
  }

  private func draw() {
    app.setGraphics(terminal.graphics)
    let redraws = app.render()
    lastFrame = Clock.uptime
    let options = Terminal.Options(
      usesMouse: app.settings.usesMouse, usesGraphics: app.settings.usesGraphics,
      reordersText: app.settings.reordersText)
    terminal.show(
      app.grid, under: app.imageLayer, hasChanged: redraws.changesScreen, caret: app.caret, options: options)
    guard redraws.changesScreen else { return }
    frames += 1
    try? trace?.write(Array("frame \(frames): \(redraws)\n".utf8))
  }

  private func deadline(isBehind: Bool) -> Double {
    let now = Clock.now
    let next = now.nextRollover(hour: app.settings.rolloverHour, offset: SystemClock.utcOffset)
    if next != rollover {
      let today = now.day(rolloverHour: app.settings.rolloverHour)
      if let day, day != today { try? library.history.backUp(on: day) }
      day = today
      rollover = next
      SystemClock.wake(at: next)
    }
    let turnOfDay = Clock.uptime + max(0.5, Double(next) - Double(now.milliseconds) / 1000)
    let nextFrame = app.isAnimating && !isBehind ? lastFrame + Self.frameTime : .infinity
    return min(
      turnOfDay, nextFrame, app.deadline ?? .infinity, folderWatcher.deadline, sync == nil ? anki.deadline : .infinity,
      painter.deadline(at: Clock.uptime) ?? .infinity
    )
  }
}
