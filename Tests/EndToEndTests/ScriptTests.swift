import JSONCoding
import Platform
import TestSupport
import Testing
import UnicodeText

@Suite struct ScriptTests {
  let scratch = Scratch()

  func next(_ arguments: String = "", home: String = "home") throws -> [JSON] {
    try JSON(parsing: scratch.run("KUCHI_HOME=\(home) kuchi next \(arguments) --json").output).elements
  }

  @Test func nextAndAnswerStudyAsLearnWould() throws {
    try scratch.write("d.tsv", numberedDeck(3))
    try scratch.run("kuchi add A - <d.tsv; kuchi add B x y; kuchi config steps '1m 10m' --deck B")
    #expect(try next().map { $0["question"]?.text } == ["q1", "q2", "q3", "x"])
    #expect(try next("B")[0]["intervals"]?.encoded.begins(#"{"again":60,"hard":330,"good":600,"easy":"#) == true)
    let first = try next("--limit 1")
    #expect(try first.count == 1 && first[0]["line"]?.integer == 2 && scratch.grades == [])
    let id = try #require(first[0]["id"]?.text)
    #expect(try scratch.run("kuchi answer \(id) 1; kuchi due A; kuchi due B").output == "Due today.\n1\n0\n")
    #expect(try scratch.run("kuchi answer \(id) 5").status == 2 && scratch.run("kuchi answer nothing 3").status == 1)
    try scratch.run("kuchi edit A --query q2 --bury")
    #expect(try next("A").map { $0["question"]?.text } == ["q3", "q1"] && scratch.grades == [1])
  }

  @Test func undoTakesBackAnswersAndChangesInTheirOrder() throws {
    try scratch.run(#"printf 'a\tb\nc\td\ne\tf\n' | kuchi add A - --tag t"#)
    let answer = "kuchi answer $(kuchi next --tag t --limit 1 | cut -f1) 3 >/dev/null"
    let said = try scratch.run(
      "\(answer); kuchi edit --query e --flag 1 >/dev/null; \(answer); for n in 1 2 3; do kuchi undo; done")
    #expect([0, 2].map { said.output.lines[$0] } == ["Undone: the answer to “c”.", "Undone: the answer to “a”."])
    #expect(
      try scratch.grades == [] && next().count == 3
        && scratch.run("kuchi undo").output == "Undone: added 3 cards to A.\n")
  }

  @Test func standardInputIsReadAndNothingIsStored() throws {
    let cards = try scratch.run(#"printf 'Q: a\nA: b\n' | kuchi cards - --json"#).output
    #expect(
      try JSON(parsing: cards).elements.map { [$0["question"]?.text, $0["answer"]?.text, $0["file"]?.text] } == [
        ["a", "b", nil]
      ])
    #expect(try scratch.run(#"printf 'a,b\nc,d\ne,\n' | kuchi check -"#).status == 1)
    #expect(try next().allSatisfy { $0["deck"]?.text == "Japanese phrases" })
  }

  @Test func anExamThatTheMinutesCannotMeetIsWarnedOfAsItIsSet() throws {
    try scratch.write("d.tsv", numberedDeck(200))
    let set = try scratch.run(
      "kuchi config minutes_per_day 1; kuchi config --deck d.tsv exam_date $(date -d '5 days' +%F)")
    #expect(set.errors.begins("kuchi: This plan cannot be met under minutes_per_day"))
  }

  @Test func aLimitQuitsAfterSoManyAnswers() throws {
    try scratch.write("d.tsv", numberedDeck(5))
    let kuchi = try Kuchi("exec kuchi study d.tsv --limit 2", in: scratch)
    try kuchi.wait(for: "Remembered 0/")
    kuchi.send("313")
    #expect(try kuchi.end() == 0 && kuchi.isRestored && scratch.grades == [3, 1])
  }

  @Test func aSecondMachineOpensOnTheSameDayAfterOneSetting() throws {
    try scratch.write("d.tsv", numberedDeck(3))
    try scratch.run("kuchi config sync_folder $PWD/shared; kuchi add A - <d.tsv")
    let first = try Kuchi("exec kuchi --limit 1", in: scratch)
    try first.wait(for: "q1")
    first.send("3")
    try first.end()
    try scratch.run("KUCHI_HOME=laptop kuchi config sync_folder $PWD/shared")
    #expect(try next(home: "laptop").map(\.encoded) == next().map(\.encoded) && next().count == 2)
    try Kuchi("KUCHI_HOME=laptop exec kuchi", in: scratch).wait(for: "q2")
  }
}
