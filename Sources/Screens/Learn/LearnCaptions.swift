import Canvas
import Learning
import UnicodeText

/// The words round the stack: what to do, how far the round has got, and its score.
struct LearnCaptions {
  let context: Context
  let layout: LearnLayout
  let instructions: (String, String)
  /// Whether the first line of the instructions is a heading.
  let isHeaded: Bool

  func layOut(scene: inout Scene) {
    let (theme, round, lines) = (scene.theme, context.store.round, instructions)
    let heading = isHeaded ? theme.accent.adding(.bold) : theme.muted
    if layout.instructions.height > 0 {
      scene.text("instructions", lines.0, in: layout.instructions.row(0), .center, heading)
      scene.text("more instructions", lines.1, in: layout.instructions.row(1), .center, theme.muted)
    }
    let score = "Remembered \(round.score)/\(round.size)"
    scene.text("score", score, in: layout.score, .center, theme.text.adding(.bold))
    guard let track = layout.progress else { return }
    // A missed card shows as a miss in the bar even while it is still in the queue.
    let missed = max(round.size - round.queue.count - round.score, round.missed.count { round.queue.contains($0.id) })
    scene.add("progress", in: track, model: [round.score, missed, round.size]) { grid in
      func cells(_ count: Int) -> Int { (count * track.width + round.size - 1) / max(1, round.size) }
      let (good, done) = (cells(round.score), cells(round.score + missed))
      let first = missed > 0 ? min(good, done - 1) : good
      grid.draw(String(repeating: "─", count: track.width), in: track, .left, theme.muted)
      grid.draw(String(repeating: "━", count: min(done, track.width)), in: track, .left, theme.bad)
      grid.draw(String(repeating: "━", count: max(0, first)), in: track, .left, theme.good)
    }
  }
}
