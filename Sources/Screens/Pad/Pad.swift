import Canvas
import Gestures
import Platform
import Strokes

/// The square that is written on. It passes each stroke to its `Attempt`, and shows what came of it.
final class Pad {
  /// How much of the character is seen before it is written.
  enum Guide: Int {
    /// The whole character is shown, and the next stroke is pointed out.
    case full
    case faint, blank

    var opacity: Double { self == .full ? 0.28 : 0.13 }
    var fainter: Guide? { Guide(rawValue: rawValue + 1) }
  }

  private static let fadeSeconds: Double = 0.6
  /// How long a finished character stays on the pad, unless the learner starts the next one sooner.
  private static let lingerSeconds: Double = 0.7
  /// How long after a blank pad's last stroke another still counts as part of the character.
  private static let surplusSeconds: Double = 2.5

  private let context: Context
  private(set) var attempt: Attempt
  private(set) var guide: Guide
  /// Why the last stroke was refused; nil if it was not.
  private(set) var refusal: StrokeJudge.Ruling?
  /// Whether the pad has been pressed since its last playback began.
  private(set) var isTouched: Bool = false
  /// Called after each stroke, with whether it was accepted.
  var onStroke: (Bool) -> Void = { _ in }

  private var liveStroke: Stroke?
  private var drying: (drawn: Stroke, spring: Spring)?
  private var refused: (stroke: Stroke, end: Double)?
  private var finished: (place: Int, end: Double)?
  private var playback: Playback?
  /// When the animation that shows the next stroke starts.
  private var hintStart: Double
  private var lastAccepted: Double = -.infinity
  private var pixels: PadPixels = PadPixels()

  init(_ attempt: Attempt, guide: Guide, context: Context) {
    (self.attempt, self.guide, self.context, hintStart) = (attempt, guide, context, context.time)
  }

  var animationEnd: Double {
    let hintEnd = shownStroke.map { hintStart + Playback.seconds(for: $0) }
    return [drying?.spring.end, refused?.end, pauseEnd, hintEnd].compactMap { $0 }.max() ?? -.infinity
  }

  /// The index of the character in sight, which is not always the next one to be written.
  var place: Int { finishedPlaceInSight ?? playback?.state(at: context.time)?.place ?? attempt.place }
  var isPlaying: Bool { context.time < playback?.end ?? -.infinity }

  /// Plays the strokes of `count` characters, starting with the next one to be written.
  func play(letters count: Int) {
    let start = max(context.time, finished?.end ?? 0)
    playback = Playback(attempt.letters.dropFirst(attempt.place).prefix(count), from: start)
    (hintStart, refusal, isTouched) = (pauseEnd, nil, false)
  }

  func showNext() {
    attempt.showNext()
    endPause()
    hintStart = context.time
  }

  func takeBack() {
    attempt.takeBack()
    endPause()
    (drying, refusal) = (nil, nil)
  }

  func carryOn(with attempt: Attempt, guide: Guide) { (self.attempt, self.guide) = (attempt, guide) }

  func layOut(in frame: Rect, scene: inout Scene) {
    let picture = picture
    if let screen = scene.pixels, screen.pace != .stands {
      let images = pixels.images(of: picture, in: screen.cell.pixels(of: frame), theme: scene.theme)
      scene.show(images, in: frame, isMoving: liveStroke != nil || context.time < animationEnd)
    } else {
      picture.layOut(inCells: frame, scene: &scene)
    }
    guard !attempt.isComplete || (guide == .blank && context.time < lastAccepted + Self.surplusSeconds) else { return }
    scene.target(frame) { [self] in
      Ink().onChange { state, ink in
        { self.follow(Stroke(ink.path.map(frame.share)), state, grain: 1 / Double(frame.height)) }
      }
    }
  }

  private var pauseEnd: Double { max(playback?.end ?? -.infinity, finished?.end ?? -.infinity) }
  private var finishedPlaceInSight: Int? { finished.flatMap { context.time < $0.end ? $0.place : nil } }

  private var shownStroke: Stroke? {
    attempt.isNextShown || guide == .full ? attempt.letter.strokes[safe: attempt.written] : nil
  }

  private func endPause() {
    if finishedPlaceInSight != nil { drying = nil }
    (playback, finished, hintStart) = (nil, nil, min(hintStart, context.time))
  }

  private func follow(_ stroke: Stroke, _ state: GestureState, grain: Double) {
    if state == .began {
      endPause()
      isTouched = true
    }
    liveStroke = state.isActive ? stroke.smoothed : nil
    let (time, place) = (context.time, attempt.place)
    guard state == .ended, let ruling = attempt.write(stroke, grain: grain) else { return }
    (hintStart, refusal) = (time, ruling == .accepted || attempt.isComplete ? nil : ruling)
    guard ruling == .accepted else {
      refused = (stroke.smoothed, time + context.duration(Self.fadeSeconds))
      return onStroke(false)
    }
    (drying, lastAccepted) = ((stroke.smoothed, Spring(0)), time)
    drying?.spring.move(to: 1, at: time, duration: context.duration(0.3), bounce: 0.35)
    if attempt.isComplete || attempt.place > place { finished = (place, time + Self.lingerSeconds) }
    hintStart = max(time, pauseEnd)
    onStroke(true)
  }

  private var picture: PadPicture {
    let (time, letter) = (context.time, attempt.letters[place])
    if finishedPlaceInSight == nil, let (_, count, share) = playback?.state(at: time) {
      var picture = Self.picture(of: letter, written: count, guide: .faint)
      if share > 0 { picture.moving = [PadPicture.Mark(partial(letter.strokes[count], share), .wet(dried: 0))] }
      return picture
    }
    let written = finishedPlaceInSight == nil ? attempt.written : letter.strokes.count
    let drying = drying.flatMap { time < $0.spring.end && written > 0 ? $0 : nil }
    var picture = Self.picture(of: letter, written: written - (drying == nil ? 0 : 1), guide: guide)
    if let (drawn, spring) = drying {
      let share = spring.value(at: time)
      let dried = (share.clamped(to: 0...1) * 8).rounded() / 8
      picture.moving.append(PadPicture.Mark(drawn.mixed(with: letter.strokes[written - 1], share), .wet(dried: dried)))
    }
    if finishedPlaceInSight == nil, let next = shownStroke {
      let share = Playback.share(of: next, after: time - hintStart)
      let marks = [PadPicture.Mark(partial(next, share), .hint), PadPicture.Mark(Stroke([next.start]), .start)]
      if share < 1 { picture.moving += marks } else { picture.still += marks }
    }
    if let refused, time < refused.end {
      picture.moving.append(PadPicture.Mark(refused.stroke, .refused, opacity: (refused.end - time) / Self.fadeSeconds))
    }
    if let liveStroke { picture.moving.append(PadPicture.Mark(liveStroke, .wet(dried: 0))) }
    return picture
  }

  /// Returns the first `share` of a stroke, or all of it when motion is reduced.
  private func partial(_ stroke: Stroke, _ share: Double) -> Stroke {
    context.settings.reducesMotion ? stroke : stroke.prefix(share: share)
  }

  private static func picture(of letter: Letter, written: Int, guide: Guide) -> PadPicture {
    let ahead = guide == .blank ? [] : letter.strokes.dropFirst(written)
    return PadPicture(
      still: ahead.map { PadPicture.Mark($0, .ink, opacity: guide.opacity) }
        + letter.strokes.prefix(written).map { PadPicture.Mark($0, .ink) })
  }
}
