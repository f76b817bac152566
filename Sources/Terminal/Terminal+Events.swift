import Canvas
import Gestures
import Platform

/// Waiting for input, for signals and for the terminal to take more output.
extension Terminal {
  /// What can end a wait.
  package enum Event {
    case input(InputEvent)
    case background(RGB)
    case resized
    case childEnded
    /// A signal asked kuchi to stop, or the terminal has gone, which counts as SIGHUP.
    case terminated(signal: Int32)
  }

  /// How long answers that are still due are waited for before the terminal is given back.
  private static let answerTimeoutOnLeaving: Double = 0.5

  /// Whether the terminal is keeping up. While it is not, frames are dropped rather than queued.
  package var acceptsOutput: Bool { outbox.isEmpty && !images.pacer.isBehind && Descriptor.output.isWritable }

  /// Sleeps until something happens here or on `others`, or until `deadline`.
  package func wait(until deadline: Double, hasFrameWaiting: Bool, alsoFor others: [Descriptor]) -> [Event] {
    endWork()
    let deadlines = [
      deadline, decoder.deadline, images.pacer.deadline, images.abilities.deadline, tmux?.deadline, paneExit.deadline,
    ].compactMap { $0 }
    let wantsRoom = !outbox.isEmpty || (hasFrameWaiting && !images.pacer.isBehind)
    let ready = Descriptor.wait(
      for: [signals, .input] + others + [tmux?.channel].compactMap { $0 }, or: wantsRoom ? .output : nil,
      seconds: heldSignals.isEmpty && heldReports.isEmpty ? (deadlines.min() ?? deadline) - now() : 0)
    outbox.sendWhatFits()
    let received = exchange(&heldSignals, with: []) + (ready.contains(signals) ? takeSignals() : [])
    var events = received.compactMap(event(for:))
    var reports: [TerminalReport] = []
    if !heldReports.isEmpty {
      reports = exchange(&heldReports, with: [])
    } else if !ready.contains(.input) {
      reports = decoder.flush(at: now())
    } else if received.contains(.suspend) {
      // Suspending discarded the waiting input, so there is nothing to read.
    } else if let bytes = Descriptor.input.take() {
      reports = decoder.decode(bytes, at: now())
    } else {
      events.append(.terminated(signal: Signal.hangUp))
    }
    let reported = reports.compactMap(event(for:))
    if let release = paneExit.release(at: now(), isResized: received.contains(.windowChanged)) {
      decoder.isButtonDown = false
      events.insert(.input(.pointer(release)), at: 0)
    }
    followTmux()
    changeAbilities { $0.advance(to: now()) }
    images.pacer.advance(to: now(), isMoving: images.layer.isMoving)
    return reported + events
  }

  func takeSignals() -> [Signal] { (signals.take() ?? []).map(Signal.init(number:)) }

  /// Waits briefly for the answers that the terminal still owes, which would otherwise be typed into the shell.
  func awaitAnswers() {
    for report in heldReports where report != .reportsPointerInPixels { _ = event(for: report) }
    let end = now() + Self.answerTimeoutOnLeaving
    while images.pacer.expectsAnswer || images.abilities.deadline.map({ now() < $0 }) == true, now() < end {
      let limit = images.pacer.expectsAnswer ? end : images.abilities.deadline ?? end
      guard !Descriptor.wait(for: [.input], seconds: limit - now()).isEmpty else { continue }
      guard let bytes = Descriptor.input.take() else { break }
      for report in decoder.decode(bytes, at: now()) where report != .reportsPointerInPixels { _ = event(for: report) }
    }
    images.pacer.forgetUnanswered()
  }

  private func event(for report: TerminalReport) -> Event? {
    switch report {
    case .input(let input):
      if let tmux { follow(input, in: tmux) }
      return .input(input)
    case .background(let color): return .background(color)
    case .reportsPointerInPixels:
      reportsPointerInPixels = true
      measure()
    case .ability(let ability): take(ability)
    case .caughtUp:
      images.pacer.didAnswer(at: now())
      // In tmux, frames that were not asked about may still be on their way.
      if images.pacer.isIdle, tmux == nil { SharedMemory.removeAll() }
    }
    return nil
  }

  private func follow(_ input: InputEvent, in tmux: Tmux) {
    // tmux reports focus when a terminal attaches, and that may be a different terminal.
    if input == .focus(true) { return lookOutsideTmux() }
    if case .pointer(let pointer) = input {
      let (left, right) = tmux.neighbours
      paneExit.take(pointer, borders: (left ? 0 : nil, right ? Double(bounds.width) : nil))
    }
    tmux.check(at: now())
  }

  private func take(_ ability: TerminalReport.Ability) {
    guard mayHaveGraphics, changeAbilities({ $0.take(ability) }), case .device = ability, images.pacer.isIdle else {
      return
    }
    SharedMemory.removeAll()
    if images.abilities.readsSharedMemory { SharedMemory.removeOrphans() }
  }

  /// Applies a change to the terminal's abilities, resets the images if they now differ, and returns whether they do.
  @discardableResult
  private func changeAbilities(_ change: (inout GraphicsAbilities) -> Void) -> Bool {
    let before = images.abilities
    change(&images.abilities)
    guard images.abilities != before else { return false }
    if images.layer.images.isEmpty { resetImages() } else { repaint() }
    return true
  }

  private func event(for signal: Signal) -> Event? {
    switch signal {
    case .alarm: return nil
    case .childEnded: return .childEnded
    case .suspend: lend(TerminalDevice.stopThisProcess)
    case .resume: enter()
    case .windowChanged: followResize()
    case .terminate(let number): return .terminated(signal: number)
    }
    return .resized
  }
}
