import PaintJobs
import Painter
import Platform

// Draws what kuchi asks for on standard input, one job at a time, until kuchi goes.

/// kuchi gives up on a job sooner. This ends a painter that is stuck where the system does not end it with kuchi.
let secondsForAJob: Int = 60
/// Caches of glyphs and decoders never give memory back, so past this a painter makes way for a fresh one.
let mostBytes: Int = 30 << 20
/// Room for the largest picture that is drawn. It holds however a drawing hides a larger one from `PictureHeader`.
let mostBytesForAJob: Int = 512 << 20
/// Even a painter that has grown does this many jobs, so that a deck of photos does not start one for each.
let leastJobs: Int = 30

guard CommandLine.arguments.dropFirst() == [PaintJob.version] else {
  Descriptor.errors.send("kuchi-painter draws cards for the kuchi that it came with, which starts it by itself.\n")
  ThisProcess.end(status: Int32(PaintJob.wrongVersionStatus))
}
ThisProcess.endWithParent()
ThisProcess.limitMemory(toBytes: mostBytesForAJob)
let painter: Painter = Painter()
var reader: MessageReader = MessageReader()
var jobs: Int = 0
var residentBytes: Int = 0

@MainActor func answer(_ request: Message) throws {
  ThisProcess.limitTime(toSeconds: secondsForAJob)
  var painting = painter.paint(PaintJob(request))
  ThisProcess.limitTime(toSeconds: 0)
  jobs += 1
  painting.isLast = jobs >= leastJobs && residentBytes > mostBytes
  try Descriptor.output.write(painting.message.opening[...])
  try painting.message.pixels.withUnsafeBytes(Descriptor.output.write)
}

while case .whole(let request) = reader.read(from: .input), (try? answer(request)) != nil {
  residentBytes = ThisProcess.shedMemory()
}
