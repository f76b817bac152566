/// Takes the strokes of one character in their order, and says of each whether it is the one that comes next.
///
/// Its limits were tuned on Tegaki's samples, as docs/performance.md tells.
package struct StrokeJudge {
  package enum Ruling: Equatable, Sendable {
    case accepted, backwards, outOfOrder
    /// The expected stroke and the next were drawn as one, without lifting the pen.
    case joined
    /// The stroke matches neither the expected stroke nor a later one.
    case missed
  }

  /// The highest cost at which a stroke is accepted. The first stroke's is higher, since the pad has nothing to go by
  /// yet.
  private static let limits: (usual: Double, first: Double) = (0.30, 0.36)
  /// The extra cost allowed for each side of the square by which a stroke is longer than one side. Handwriting differs
  /// most in loops.
  private static let longStrokeAllowance: Double = 0.08
  /// By how much another stroke must be cheaper to be the one that was meant.
  private static let margins: (later: Double, overFirst: Double, earlier: Double) = (0.03, 0.06, 0.1)
  /// The penalty for comparing a stroke where it was drawn, without the shift and scale fitted to the earlier strokes.
  private static let unfittedCost: Double = 0.04
  /// Each stroke's weight in the fit, relative to the next. Later strokes weigh more, since a hand drifts from one part
  /// of a character to the next.
  private static let fading: Double = 0.5
  /// A look-alike counts as what was written if its cost is under `share` of the right character's, and lower by
  /// `margin`. Between scripts the margin is wider, since り without its hook is half way to リ.
  private static let likeness: (share: Double, margin: Double, betweenScripts: Double) = (0.7, 0.04, 0.09)

  private let letter: Letter
  private let models: [Trace]
  private var written: [Trace] = []

  package init(_ letter: Letter) { (self.letter, models) = (letter, letter.strokes.map(Trace.init)) }

  /// How many strokes have been taken.
  package var count: Int { written.count }
  package var isComplete: Bool { written.count == models.count }

  /// Judges a stroke against the one that comes next. `grain` is the height of a cell, as a share of the square's.
  package func ruling(on stroke: Stroke, grain: Double) -> Ruling {
    guard !isComplete else { return .missed }
    let (drawn, fit) = (Trace(stroke), Fit(written, to: models, fading: Self.fading))
    let (forwards, backwards) = ((drawn, fit.applied(to: drawn)), (drawn.reversed, fit.applied(to: drawn.reversed)))
    func cost(_ ways: (asDrawn: Trace, fitted: Trace), as index: Int) -> Double {
      min(
        ways.fitted.cost(as: models[index], grain: grain),
        ways.asDrawn.cost(as: models[index], grain: grain) + Self.unfittedCost)
    }
    let limit =
      (count == 0 ? Self.limits.first : Self.limits.usual) + Self.longStrokeAllowance * max(0, models[count].length - 1)
    let (own, reversed) = (cost(forwards, as: count), cost(backwards, as: count))
    let later = models.indices.dropFirst(count + 1).map { cost(forwards, as: $0) }.min() ?? .infinity
    let earlier = (0..<count).map { cost(forwards, as: $0) }.min() ?? .infinity
    if reversed < min(own, limit, later + Self.margins.later) { return .backwards }
    let margin = (count == 0 ? Self.margins.overFirst : Self.margins.later) + Self.slack(at: grain)
    let isLater = later + margin < own && later < limit
    if !isLater, own < min(limit, earlier + Self.margins.earlier) { return .accepted }
    let pair = Trace(Stroke(letter.strokes.dropFirst(count).prefix(2).flatMap(\.points)))
    let isJoined = forwards.1.cost(as: pair, grain: grain) < min(own, later, Self.limits.usual)
    return isJoined ? .joined : isLater ? .outOfOrder : .missed
  }

  package mutating func take(_ stroke: Stroke) { if !isComplete { written.append(Trace(stroke)) } }

  mutating func takeBack() { _ = written.popLast() }

  /// Returns the letter among `others` that the finished character clearly resembles more, as ソ may when リ was asked.
  package func likelier(among others: [Letter], grain: Double) -> Letter? {
    func cost(as models: [Trace]) -> Double {
      let fit = Fit(written, to: models, fading: 1)
      return zip(written, models).map { fit.applied(to: $0).cost(as: $1, grain: grain) }.max() ?? 0
    }
    let own = cost(as: models)
    let cheaper = others.map { (letter: $0, cost: cost(as: $0.strokes.map(Trace.init))) }.filter { other in
      let margin = other.letter.script == letter.script ? Self.likeness.margin : Self.likeness.betweenScripts
      return other.cost < min(own * Self.likeness.share, own - margin - Self.slack(at: grain))
    }
    return cheaper.min { $0.cost < $1.cost }?.letter
  }

  /// Returns the amount added to the margins on a pad of under 15 rows, where two strokes may share their cells.
  private static func slack(at grain: Double) -> Double { max(0, grain - 1 / 15) }
}
