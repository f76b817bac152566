import Canvas
import Platform

/// The user's terminal while kuchi has it: its modes, its size and what it shows.
package final class Terminal {
  /// The user's settings that affect the terminal.
  package struct Options {
    let usesMouse: Bool
    let usesGraphics: Bool
    let reordersText: Bool

    package init(usesMouse: Bool, usesGraphics: Bool, reordersText: Bool) {
      self.usesMouse = usesMouse
      self.usesGraphics = usesGraphics
      self.reordersText = reordersText
    }
  }

  private let screen: CursesScreen
  /// A descriptor that gives the number of each signal as a byte.
  let signals: Descriptor
  /// Signals that arrived while kuchi was paused, for the next `wait` to handle.
  var heldSignals: [Signal] = []
  /// The time, on a clock that never jumps.
  let now: @Sendable () -> Double
  private let work: LongWork
  /// Started on first use, which is after the first frame.
  private lazy var busyWatcher: BusyWatcher? = BusyWatcher(work, now: now)
  private var isBusy: Bool = false
  /// The input that was read while kuchi was busy.
  var heldReports: [TerminalReport] = []
  private let asksQuestions: Bool
  /// Whether the terminal itself is asked about its graphics, and believed.
  let mayHaveGraphics: Bool
  /// The tmux that kuchi runs in. Nil outside tmux, or where images cannot go through it.
  let tmux: Tmux?
  private let isRemote: Bool
  var decoder: InputDecoder = InputDecoder()
  var images: ImageScreen = ImageScreen()
  var outbox: Outbox = Outbox()
  var paneExit: PaneExit = PaneExit()
  var reportsPointerInPixels: Bool = false
  private var usesMouse: Bool = false
  private var reordersText: Bool = false
  private var isTaken: Bool = false
  private var hasAsked: Bool = false
  private var hasAskedAboutGraphics: Bool = false
  private var needsPaint: Bool = true
  package private(set) var bounds: Rect = Rect(width: 80, height: 24)

  package var depth: ColorDepth { screen.depth }
  package var graphics: Graphics {
    (mayHaveGraphics && !hasAskedAboutGraphics) || tmux?.hasAnswered == false ? .unknown : images.graphics
  }

  package static var isPresent: Bool { Descriptor.input.isTerminal && Descriptor.output.isTerminal }

  package init(environment: [String: String], work: LongWork, now: @escaping @Sendable () -> Double) throws {
    (self.work, self.now) = (work, now)
    signals = try TerminalDevice.watchSignals(reset: ControlSequence.restoreAll)
    screen = try CursesScreen(environment: environment)
    let name = environment["TERM"] ?? ""
    // The Linux console prints the questions instead of answering them, and tmux takes one for the pane's title.
    asksQuestions = !name.hasPrefix("linux")
    let isMultiplexed =
      ["TMUX", "STY"].contains { environment[$0]?.isEmpty == false }
      || ["tmux", "screen"].contains(where: name.hasPrefix)
    mayHaveGraphics =
      asksQuestions && !isMultiplexed && screen.depth != .none && environment["TERM_PROGRAM"] != "Apple_Terminal"
    tmux = screen.depth >= .indexed && environment["STY"]?.isEmpty != false ? Tmux(environment: environment) : nil
    isRemote = environment["SSH_CONNECTION"] != nil
    images.abilities.name = TerminalName(environment: environment)
    enter()
  }

  /// Gives the terminal back as it was found.
  package func leave() {
    endWork()
    guard isTaken else { return }
    resetImages()
    send(ControlSequence.modesOff)
    outbox.sendAll()
    awaitAnswers()
    screen.leave()
    tmux?.leave()
    if tmux != nil { (images.passthrough, hasAskedAboutGraphics) = (nil, false) }
    SharedMemory.removeAll()
    TerminalDevice.setScreenTaken(false)
    isTaken = false
    (usesMouse, reordersText) = (false, false)
    // Mouse reports that are already on their way must not land in the shell.
    TerminalDevice.discardInput()
    heldReports = []
  }

  /// Lends the terminal to another program for the length of `body`.
  package func lend(_ body: () -> Void) {
    leave()
    TerminalDevice.yieldingKeys(body)
    enter()
  }

  /// Stops, as Ctrl+Z does, until the shell resumes kuchi. The whole job stops, since `make` may be part of it.
  package func suspend() {
    lend {
      if TerminalDevice.hasShell { return TerminalDevice.stopJob() }
      // There is no shell to go back to, or to resume kuchi.
      send("kuchi is paused. Press Enter to go on.\n")
      while !heldSignals.contains(where: \.endsSession),
        !Descriptor.wait(for: [signals, .input], seconds: nil).contains(.input)
      {
        heldSignals += takeSignals().filter { $0 != .suspend }
      }
      TerminalDevice.discardInput()
    }
  }

  /// Forgets what is on the screen, so that the next frame paints all of it.
  package func repaint() {
    endWork()
    resetImages()
    screen.enter()
    needsPaint = true
  }

  package func show(
    _ grid: Grid, under layer: ImageLayer, hasChanged: Bool, caret: (column: Int, row: Int)?, options: Options
  ) {
    endWork()
    if options.usesMouse != usesMouse {
      usesMouse = options.usesMouse
      send(usesMouse ? ControlSequence.mouseOn : ControlSequence.mouseOff)
      decoder.pixelsPerCell = nil
      measure()
    }
    if exchange(&reordersText, with: options.reordersText) != options.reordersText {
      send(reordersText ? ControlSequence.terminalKeepsOrder : ControlSequence.terminalReorders)
    }
    let involvesCaret = caret != nil || screen.isCaretShown
    if options.usesGraphics, let tmux, !exchange(&hasAskedAboutGraphics, with: true) { tmux.look(at: now()) }
    guard needsPaint || hasChanged || involvesCaret || layer.images != images.layer.images else { return }
    needsPaint = false
    let frame = images.frame(of: grid, under: layer) { screen.lastGrid(sized: grid.bounds) }
    let hasImages = !frame.update.bytes.isEmpty || frame.grids.count > 1 || frame.clears
    if hasImages { outbox.add(forOuterTerminal(ControlSequence.beginFrame)) }
    outbox.sendAll()
    if frame.clears { screen.enter() }
    for grid in frame.grids { screen.show(grid, caret: caret) }
    if hasImages { finish(frame.update, isMoving: layer.isMoving) }
    // The terminal is queried after the first frame, so that the frame never waits for the answers.
    ask(aboutGraphics: options.usesGraphics)
  }

  /// Says that kuchi is about to work. If it has not used the terminal again in a moment, the bottom row shows how the
  /// work is going, and Esc cancels it.
  package func beginWork() {
    // The row must not land in the middle of an image that is half sent.
    guard !isBusy, outbox.isEmpty else { return }
    isBusy = true
    busyWatcher?.begin(at: now(), line: busyLine)
  }

  private var busyLine: BusyLine {
    BusyLine(columns: bounds.width, rows: bounds.height, pixelsPerCell: decoder.pixelsPerCell)
  }

  /// Takes the terminal back from the watcher. Whatever reads or writes the terminal calls this first.
  func endWork() {
    guard exchange(&isBusy, with: false), let (hasDrawn, input) = busyWatcher?.end() else { return }
    for bytes in input {
      var reports = decoder.decode(bytes, at: now())
      if busyLine.isCancelling(bytes) { reports += decoder.flush(at: decoder.deadline ?? now()) }
      heldReports += reports.filter { !busyLine.isOnlyCancelling($0) }
    }
    if hasDrawn { screen.redraw(row: bounds.height - 1) }
  }

  package func ring() { send(ControlSequence.bell) }

  package func copy(_ text: String) { send(ControlSequence.copying(text)) }

  func enter() {
    TerminalDevice.setScreenTaken(true)
    isTaken = true
    repaint()
    send(ControlSequence.focusAndPasteOn)
    measure()
  }

  /// Reads the window's size, and with it the size of a cell, which reports in pixels depend on.
  func measure() {
    let size = TerminalDevice.size
    guard size.columns > 0, size.rows > 0 else { return }
    bounds = Rect(width: min(size.columns, 2000), height: min(size.rows, 1000))
    guard reportsPointerInPixels, usesMouse, let cell = measuredCell else { return }
    if decoder.pixelsPerCell == nil { send(ControlSequence.mouseInPixels) }
    decoder.pixelsPerCell = (Double(cell.width), Double(cell.height))
  }

  /// Handles a change of the window's size. Images are sent again, since the font may have changed and terminals move
  /// or drop images on a resize.
  func followResize() {
    measure()
    lookOutsideTmux()
    guard images.graphics != .none else { return }
    repaint()
    if measuredCell == nil, tmux == nil { send(ControlSequence.cellQuestion) }
  }

  func lookOutsideTmux() {
    if hasAskedAboutGraphics { tmux?.look(at: now()) }
  }

  /// Takes in any new answer from tmux, and starts the images afresh. The old ones are not removed first: they are sent
  /// again under the same id, or else no terminal is left to take the removal.
  func followTmux() {
    guard let tmux, tmux.advance(to: now()) else { return }
    images.passthrough = tmux.outside.map { outside in
      let probe = outside.isOneTerminal ? GraphicsAbilities.shareOnePixel() : nil
      if let probe { outbox.add(Tmux.passing([GraphicsAbilities.silentQuestion(sharing: probe)])) }
      return ImageScreen.Passthrough(cell: outside.cell, id: tmux.imageID, isRemote: isRemote, probe: probe)
    }
    _ = images.reset(cell: nil, bounds: bounds)
    needsPaint = true
  }

  func resetImages() { outbox.add(images.reset(cell: measuredCell, bounds: bounds)) }

  private var measuredCell: CellSize? {
    let size = TerminalDevice.size
    guard size.columns > 0, size.rows > 0, size.pixelWidth >= size.columns, size.pixelHeight >= size.rows else {
      return nil
    }
    return CellSize(width: size.pixelWidth / size.columns, height: size.pixelHeight / size.rows)
  }

  /// Sends a frame's images and ends the frame. Curses knows nothing of this output, so the cursor is put back.
  private func finish(_ update: ImageUpdate, isMoving: Bool) {
    // tmux types an answer into the active pane, so in tmux a frame ends in a question only during a drag, when that
    // pane must be kuchi's.
    let isPaced = update.hasPixels && (images.passthrough == nil || (isMoving && decoder.isButtonDown))
    let ending = forOuterTerminal(ControlSequence.endFrame + (isPaced ? ControlSequence.status : ""))
    outbox.add(ControlSequence.saveCursor.utf8 + update.bytes + ControlSequence.restoreCursor.utf8 + ending)
    if isPaced {
      images.pacer.didSend(at: now(), isMoving: isMoving)
    } else if update.hasPixels, isMoving, images.passthrough?.readsSharedMemory == false {
      images.pacer.didSendBlindly(at: now())
    }
  }

  private func forOuterTerminal(_ text: String) -> [UInt8] {
    images.passthrough == nil ? Array(text.utf8) : Tmux.passing([Array(text.utf8)])
  }

  private func ask(aboutGraphics: Bool) {
    let isFirst = !exchange(&hasAsked, with: true)
    var questions = ControlSequence.questions
    if aboutGraphics, mayHaveGraphics, !exchange(&hasAskedAboutGraphics, with: true) {
      questions = images.abilities.questions(sharing: GraphicsAbilities.shareOnePixel(), at: now()) + questions
    } else if !isFirst || !asksQuestions {
      return
    }
    // Some terminals print what they do not know, so the questions are asked on a row that is then drawn again.
    send(ControlSequence.onFirstRow(questions))
    outbox.sendAll()
    screen.redraw(row: 0)
  }

  private func send(_ text: String) {
    endWork()
    outbox.add(text.utf8)
  }
}
