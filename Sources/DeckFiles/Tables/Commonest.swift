/// The value that occurs most, the smaller one in a tie.
func commonest(_ values: some Sequence<Int>) -> (value: Int, count: Int)? {
  let counts = values.reduce(into: [Int: Int]()) { $0[$1, default: 0] += 1 }
  return counts.max { ($0.value, $1.key) < ($1.value, $0.key) }.map { ($0.key, $0.value) }
}
