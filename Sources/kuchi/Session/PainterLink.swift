import PaintJobs
import Platform

/// The painter, started when it is first needed and given one job at a time. Nothing here ever waits for it.
final class PainterLink {
  enum Outcome {
    case painted(PaintJob, Painting)
    /// There will be no painter any more, for this reason.
    case lost(String)
  }

  private static let name: String = "kuchi-painter"
  /// How many seconds a job may take: enough for a cold cache of fonts, or a very large photo.
  private static let patience: Double = 5
  private static let mostFailuresInARow: Int = 4
  /// What the system's loader ends with when a library is missing.
  private static let missingLibraryStatus: Int = 127

  private let path: String?
  private var process: Coprocess?
  private var reader: MessageReader = MessageReader()
  private var current: (job: PaintJob, deadline: Double)?
  private var unsent: ArraySlice<UInt8> = []
  private var failuresInARow: Int = 0

  /// Looks for the painter in the folder of kuchi's own program.
  init() { path = ThisProcess.executable.map { "\(Path.folder(of: $0))/\(Self.name)" } }

  /// Why there is no painter, if there is none. The first frame needs to know, so as to keep no room for pictures.
  var absence: String? {
    path.map(Files.exists) == true ? nil : "Pictures and large text need \(Self.name), beside kuchi."
  }
  /// What to wait on while a job is out.
  var channel: Descriptor? { current == nil ? nil : process?.channel }

  func deadline(at time: Double) -> Double? { unsent.isEmpty ? current?.deadline : time + 0.005 }

  /// Sends a job to the painter, unless it is working on another.
  func start(_ job: PaintJob, at time: Double) {
    guard current == nil else { return }
    // A painter that was killed while it was idle has not failed at any job.
    if let channel = process?.channel, channel.take() == nil { process = nil }
    if process == nil, let path {
      process = Coprocess([path, PaintJob.version])
      reader = MessageReader()
    }
    current = (job, process == nil ? time : time + Self.patience)
    unsent = job.message.opening[...]
    sendWhatFits()
  }

  /// Returns the job's outcome. Nil while the painter is working on it, or if there is no job.
  func poll(at time: Double) -> Outcome? {
    guard let (job, deadline) = current else { return nil }
    guard let process else { return giveUp("\(Self.name) cannot be started, so cards are drawn plainly.") }
    sendWhatFits()
    switch reader.read(from: process.channel) {
    case .whole(let message):
      let painting = Painting(message)
      (current, failuresInARow) = (nil, 0)
      if painting.isLast { self.process = nil }
      return .painted(job, painting)
    case .waiting: return time < deadline ? nil : fail(job, "took too long")
    case .ended:
      switch process.stop() {
      case Self.missingLibraryStatus: return giveUp("\(Self.name) lacks a library; install Pango and gdk-pixbuf.")
      case PaintJob.wrongVersionStatus: return giveUp("\(Self.name) is of another version; install kuchi again.")
      default: return fail(job, "crashed")
      }
    }
  }

  func stop() { (process, current, unsent) = (nil, nil, []) }

  private func sendWhatFits() {
    guard !unsent.isEmpty else { return }
    unsent = unsent.dropFirst(process?.channel.offer(unsent) ?? unsent.count)
  }

  private func fail(_ job: PaintJob, _ what: String) -> Outcome {
    failuresInARow += 1
    guard failuresInARow < Self.mostFailuresInARow else {
      return giveUp("\(Self.name) keeps failing, so cards are drawn plainly.")
    }
    stop()
    return .painted(job, Painting(nil, trouble: "\(Self.name) \(what), so this card is drawn plainly."))
  }

  private func giveUp(_ reason: String) -> Outcome {
    stop()
    return .lost(reason)
  }
}
