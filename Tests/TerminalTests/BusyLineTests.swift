import Platform
import Testing

@testable import Terminal

@Suite struct BusyLineTests {
  let line = BusyLine(columns: 40, rows: 12, pixelsPerCell: nil)

  @Test(arguments: [
    (LongWork.Status(), " Working…  1.2 s "),
    (LongWork.Status(title: "Importing", extent: .fraction(0.456)), " Importing… 45%  1.2 s  esc cancel "),
    (LongWork.Status(title: "Reading", extent: .cards(45000)), " Reading… 45,000 cards  esc cancel "),
    (LongWork.Status(title: "Preparing the change", extent: .cards(45000)), " Preparing the change…  esc cancel "),
  ]) func itFitsTheNarrowestWindow(status: LongWork.Status, text: String) {
    #expect(line.text(for: status, seconds: 1.25) == text)
  }

  @Test func itSaysWhenItIsTooLate() {
    #expect(line.text(for: LongWork.Status(), seconds: 1, isRefused: true) == " Working…  1.0 s  too late to cancel ")
  }

  @Test(arguments: [
    ("\u{1B}", true), ("\u{3}", true), ("\u{1B}[<0;5;12M", true), ("\u{1B}[<0;5;11M", false), ("\u{1B}[D", false),
    ("q", false), ("\u{1B}[0n", false),
  ]) func whatCancels(input: String, cancels: Bool) { #expect(line.isCancelling(Array(input.utf8)) == cancels) }
}
