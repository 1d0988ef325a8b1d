/// "1 listing", "2,651 listings".
package func counted(_ count: Int, _ noun: String) -> String {
    "\(grouped(count)) \(noun)\(count == 1 ? "" : "s")"
}

/// With a comma between thousands.
func grouped(_ count: Int) -> String {
    count < 1_000 ? "\(count)" : "\(grouped(count / 1_000)),\(String(1_000 + count % 1_000).dropFirst())"
}
