import Gestures
import Learning
import Testing

/// Replays a press through points given as (x, y, seconds), releasing at the last.
func replay<Action>(
  _ gesture: any Gesture<Action>, _ trace: [(Double, Double, Double)], button: PointerEvent.Button = .left
) -> [Action] {
  var tracker = PressTracker<Action>()
  return trace.enumerated().flatMap { index, step in
    let phase: PointerEvent.Phase = index == 0 ? .press : index == trace.count - 1 ? .release : .move
    let event = PointerEvent(phase, at: Point(x: step.0, y: step.1), time: step.2, button: button)
    return index == 0 ? tracker.begin(event, capturing: gesture) : tracker.follow(event)
  }
}

func states(_ recognizer: some Recognizer) -> any Gesture<GestureState> { recognizer.onChange { state, _ in state } }

func named(_ name: String, _ recognizer: some Recognizer) -> any Gesture<String> {
  recognizer.onChange { state, _ in "\(name) \(state)" }
}

func swipe() -> Swipe<String> {
  Swipe(threshold: Point(x: 12, y: 8), actions: [.left: "left", .right: "right", .up: "up", .down: "down"])
}

@Suite struct RecognizerTests {
  @Test func inkBeginsAtThePressAndKeepsEveryPlace() {
    #expect(replay(states(Ink()), [(0, 0, 0), (1, 0, 0.1)]) == [.began, .changed, .ended])
    #expect(replay(states(Ink()), [(0, 0, 0), (9, 0, 0.1)], button: .right) == [.failed])
    let path = Ink().onChange { $0 == .ended ? $1.path.map(\.x) : nil }
    #expect(replay(path, [(0, 0, 0), (1, 0, 1), (1, 0, 2), (5, 0, 3)]) == [[0, 1, 5]])
    let endless = replay(path, (0...9999).map { (Double($0), 0, 0) })[0]
    #expect(endless.count <= 512 && endless.first == 0 && endless.last == 9999)
  }

  @Test func tapAllowsAWobbleButNoTravel() {
    #expect(replay(states(Tap()), [(0, 0, 0), (1, 0, 0.1)]) == [.ended])
    #expect(replay(states(Tap()), [(0, 0, 0), (3, 0, 0.1), (0, 0, 0.2)]) == [.failed])
  }

  @Test func longPressBeginsAtItsDeadlineWithoutAnyEvent() {
    var tracker = PressTracker<GestureState>()
    _ = tracker.begin(PointerEvent(.press, at: .zero, time: 1), capturing: states(LongPress()))
    #expect(tracker.deadline == 1.5)
    #expect(tracker.advance(to: 1.49) == [])
    #expect(tracker.advance(to: 1.5) == [.began])
    #expect(tracker.deadline == nil)
    #expect(tracker.cancel() == [.cancelled])
  }

  @Test func dragGivesTranslationVelocityAndPredictedEnd() throws {
    let gesture = Drag().onChange { state, drag in state == .ended ? drag : nil }
    let drag = try #require(replay(gesture, (0...10).map { (Double($0), 0, Double($0) * 0.02) }).first)
    #expect(drag.translation == Point(x: 10, y: 0))
    #expect(abs(drag.velocity.x - 50) < 1e-6)
    #expect(abs(drag.predictedEnd.x - 35) < 1e-6)
  }

  @Test func swipeCountsDistanceOrAFlick() {
    #expect(replay(swipe().gesture, [(0, 0, 0), (-13, 0, 1), (-13, 0, 2)]) == ["left"])
    #expect(replay(swipe().gesture, [(0, 0, 0), (11, 0, 1), (11, 0, 2)]) == [])
    #expect(replay(swipe().gesture, [(0, 0, 0), (3, 0, 0.03), (6, 0, 0.06)]) == ["right"])
    #expect(replay(swipe().gesture, [(0, 0, 0), (2, -8, 1)]) == ["up"])
    #expect(replay(swipe().gesture, [(0, 0, 0), (0, 8, 1)]) == ["down"])
  }

  @Test func noFlickFromABurstAnUpwardMoveOrAChangeOfMind() {
    #expect(replay(swipe().gesture, [(0, 0, 0), (3, 0, 0), (6, 0, 0)]) == [])
    #expect(replay(swipe().gesture, [(0, 0, 0), (0, -3, 0.02), (0, -6, 0.04)]) == [])
    #expect(replay(swipe().gesture, [(0, 0, 0), (-20, 0, 1), (-8, 0, 1.03), (4, 0, 1.06)]) == [])
  }

  @Test func tickleNeedsThreeTurnsEachAfterItsTravel() {
    func wiggle(_ xs: [Double]) -> [GestureState] { replay(states(Tickle(leastTravel: 3)), xs.map { ($0, 0, 0) }) }
    #expect(wiggle([0, 4, 0, 4, 3]) == [.ended])
    #expect(wiggle([0, 4, 0, 4]) == [.failed])
    #expect(wiggle([0, 2, 0, 2, 0, 2, 0]) == [.failed])
  }

  @Test func pinchAndRotationRunTogether() {
    let pinch = Pinch(center: .zero).onChange { $0 == .ended ? $1.scale : nil }
    let rotation = Rotation(center: .zero, leastRadius: 6).onChange { $0 == .ended ? $1.angle : nil }
    #expect(
      replay(simultaneous(pinch, rotation), [(8, 0, 0), (10, 10, 1), (0, 18, 2)], button: .right) == [1.5, .pi / 2])
    #expect(replay(simultaneous(pinch, rotation), [(8, 0, 0), (0, 18, 2)]) == [])
    #expect(replay(rotation, [(3, 0, 0), (0, 3, 1), (-3, 0, 2)], button: .right) == [])
  }
}

@Suite struct CompositionTests {
  @Test func exclusiveFailsTheLosers() {
    let gesture = exclusive(named("tap", Tap()), named("hold", LongPress()))
    #expect(replay(gesture, [(0, 0, 0), (0, 0, 0.1)]) == ["tap ended", "hold failed"])
    #expect(replay(gesture, [(0, 0, 0), (0, 0, 0.6)]) == ["hold began", "tap failed", "hold ended"])
  }

  @Test func sequencedWaitsForTheFirst() {
    let gesture = named("hold", LongPress()).sequenced(before: named("drag", Drag()))
    #expect(
      replay(gesture, [(0, 0, 0), (9, 0, 0.6), (9, 0, 0.7)]) == [
        "hold began", "drag began", "hold ended", "drag ended",
      ])
    #expect(replay(gesture, [(0, 0, 0), (9, 0, 0.1), (9, 0, 0.7)]) == ["hold failed", "drag failed"])
  }

  @Test func aSwipeWaitsForTheTickleToFail() {
    let gesture = swipe().gesture.requiring(toFail: Tickle(leastTravel: 3).onEnded("tickle"))
    #expect(replay(gesture, [0, 4, 0, 4, -20].map { ($0, 0, 0) }) == ["tickle"])
    #expect(replay(gesture, [0, 4, -20].map { ($0, 0, 0) }) == ["left"])
  }

  @Test(arguments: 0..<200) func everyRecognizerGetsExactlyOneVerdict(seed: Int) {
    var random = SeededRandom(seed: UInt64(seed))
    var (tracker, heard, presses) = (PressTracker<String>(), [String](), 0)
    var event = PointerEvent(.press, at: .zero, time: 0)
    for _ in 0..<80 {
      event.time += [0, 0.01, 0.05, 0.6].randomElement(using: &random)!
      if Bool.random(using: &random) {
        event.position =
          event.position + Point(x: .random(in: -9...9, using: &random), y: .random(in: -4...4, using: &random))
      }
      switch Int.random(in: 0..<12, using: &random) {
      case 0, 1:
        presses += 1
        (event.phase, event.button) = (.press, [.left, .left, .right].randomElement(using: &random)!)
        let n = presses
        let held = named("\(n)hold", LongPress()).sequenced(before: named("\(n)carry", Drag()))
        let swiped = named("\(n)swipe", swipe()).requiring(toFail: named("\(n)tickle", Tickle(leastTravel: 3)))
        let two = simultaneous(
          named("\(n)pinch", Pinch(center: .zero)), named("\(n)turn", Rotation(center: .zero, leastRadius: 6)))
        heard += tracker.begin(
          event,
          capturing: exclusive(two, named("\(n)tap", Tap()), simultaneous(held, named("\(n)drag", Drag()), swiped)))
      case 2: heard += tracker.cancel()
      case 3: heard += tracker.advance(to: event.time)
      case let roll:
        event.phase = roll == 4 ? .release : .move
        heard += tracker.follow(event)
      }
    }
    heard += tracker.cancel()
    let stories = Dictionary(grouping: heard.map { $0.split(separator: " ") }, by: { $0[0] }).values.map {
      $0.map { String($0[1]) }
    }
    #expect(stories.count == presses * 8)
    for story in stories {
      #expect(Set(story.dropLast()).isSubset(of: ["began", "changed"]))
      #expect(["ended", "failed", "cancelled"].contains(story.last!))
    }
  }
}
