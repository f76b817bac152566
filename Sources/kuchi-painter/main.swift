import PaintJobs
import Painter
import Platform

// Draws what kuchi asks for on standard input, one job at a time, until kuchi goes.

/// The time limit for one job. kuchi gives up sooner, so this only ends a stuck painter on a system that does not end
/// it together with kuchi.
let secondsForAJob: Int = 60
/// The resident memory above which a painter asks to be replaced. Caches of glyphs and decoders never give memory back.
let mostBytes: Int = 30 << 20
/// The hard limit on memory, with room for the largest picture that is drawn. It also stops a drawing that hides a
/// larger picture from `PictureHeader`.
let mostBytesForAJob: Int = 512 << 20
/// The fewest jobs that a painter does before asking to be replaced, so that a deck of photos does not start a painter
/// for each.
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
