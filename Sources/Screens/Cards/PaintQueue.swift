import Canvas
import Content
import Learning
import PaintJobs
import UnicodeText

/// Keeps the painter's finished paintings, and the jobs that the screen wants next. Each frame asks afresh for all that
/// it needs, so a job that is no longer wanted is never done.
final class PaintQueue {
  /// Something whose failure to paint is remembered, so that it is not asked for again.
  enum Subject: Hashable {
    case picture(path: String)
    /// Large characters. A nil text stands for every text in the language.
    case glyphs(String?, language: String)
  }

  private struct WantedJob {
    let job: PaintJob
    /// Whether the job is for something that is not in sight yet.
    let isAhead: Bool
    let since: Double
  }

  /// How many seconds a stand-in may be shown for a painting that has yet to come.
  private static let standInSeconds: Double = 0.4

  private var done: [(job: PaintJob, painting: Painting, frame: Int)] = []
  private var wantedJobs: [WantedJob] = []
  private var previouslyWantedJobs: [WantedJob] = []
  private var frame: Int = 0
  private var time: Double = 0
  private var failures: [Subject: String] = [:]
  /// A job that the learner has asked for, with its completion handler. It goes before all other jobs.
  private var requestedJob: (job: PaintJob, then: (Painting) -> Void)?
  private var reportedTroubles: Set<[String]> = []
  /// Why there is no painter; nil if there is one. Empty if the learner need not be told.
  var absence: String?
  /// The latest painting of an empty card, which can stand in for any card.
  var blank: Bitmap?
  /// A failure's message that has yet to be shown to the learner.
  var trouble: String?

  /// The job to paint next. Of the jobs in sight the last wins, since what is on top of the screen is asked for last.
  var nextJob: PaintJob? {
    absence != nil ? nil : requestedJob?.job ?? (wantedJobs.last { !$0.isAhead } ?? wantedJobs.first)?.job
  }
  /// The next time at which a stand-in expires.
  var deadline: Double? {
    wantedJobs.filter { !$0.isAhead }.map { $0.since + Self.standInSeconds }.filter { $0 > time }.min()
  }

  func send(_ job: PaintJob, then: @escaping (Painting) -> Void) { requestedJob = (job, then) }

  func beginFrame(at time: Double) {
    previouslyWantedJobs = exchange(&wantedJobs, with: [])
    frame += 1
    self.time = time
  }

  /// Returns a job's painting. If that is not ready, asks for it and returns nil.
  @discardableResult
  func painting(of job: PaintJob, isAhead: Bool = false) -> Painting? {
    guard let index = done.firstIndex(where: { $0.job == job }) else {
      let since = previouslyWantedJobs.first { $0.job == job && !$0.isAhead }?.since ?? time
      wantedJobs.append(WantedJob(job: job, isAhead: isAhead, since: since))
      return nil
    }
    done[index].frame = frame
    if !isAhead, let trouble = done[index].painting.trouble { reportOnce(trouble, about: job.pictures.map(\.path)) }
    return done[index].painting
  }

  /// Returns a tile's image, centred in `frame`; nil while it is being painted, or if it cannot be.
  func image(of tile: Tile, in frame: Rect, isAhead: Bool = false) -> ImageLayer.Image? {
    painting(of: .tile(tile), isAhead: isAhead)?.bitmap.map {
      ImageLayer.Image(
        Pose($0, margin: tile.margin), centerX: Double(frame.x) + Double(frame.width) / 2,
        centerY: Double(frame.y) + Double(frame.height) / 2)
    }
  }

  func isOverdue(_ job: PaintJob) -> Bool {
    wantedJobs.contains { $0.job == job && time >= $0.since + Self.standInSeconds }
  }

  func canPaint(_ subject: Subject) -> Bool { absence == nil && failure(of: subject) == nil }

  /// Sets `trouble`, once, if there is no painter or `subject` has failed. With nil, only the painter is checked.
  func explain(_ subject: Subject?) {
    if let absence { return reportOnce(absence, about: []) }
    guard let subject, let reason = failure(of: subject) else { return }
    if case .picture(let path) = subject { reportOnce(reason, about: [path]) } else { reportOnce(reason, about: []) }
  }

  func reportMissing(_ picture: Media) {
    reportOnce("This card's picture is not found; kuchi check names it.", about: [picture.name])
  }

  func take(_ painting: Painting, for job: PaintJob) {
    if case .copy = job { return requestedJob?.job == job ? requestedJob.take()?.then(painting) ?? () : () }
    wantedJobs.removeAll { $0.job == job }
    if painting.bitmap == nil, case .picture(let picture, _) = job {
      failures[.picture(path: picture.path)] = painting.trouble
    }
    if painting.bitmap == nil, case .glyphs(let line, let language, _) = job {
      failures[.glyphs(painting.trouble == Painting.lackOfFont ? nil : line, language: language)] = painting.trouble
    }
    done.removeAll { $0.frame < frame }
    done.append((job, painting, frame))
  }

  /// Returns why a subject could not be painted, if it could not. A text has failed if any of its lines has.
  private func failure(of subject: Subject) -> String? {
    guard case .glyphs(let text?, let language) = subject else { return failures[subject] }
    return failures.first { failed, _ in
      guard case .glyphs(let line, language) = failed else { return false }
      return line.map(text.includes) ?? true
    }?.value
  }

  private func reportOnce(_ reason: String, about paths: [String]) {
    if !reason.isEmpty, reportedTroubles.insert([reason] + paths).inserted { trouble = reason }
  }
}

extension PaintJob {
  fileprivate var pictures: [Picture] {
    switch self {
    case .picture(let picture, _), .copy(let picture, _, _): [picture]
    case .face(let face): face.parts.flatMap(\.blocks).flatMap { $0.text.media.compactMap(\.picture) }
    case .tile, .stamp, .glyphs: []
    }
  }
}
