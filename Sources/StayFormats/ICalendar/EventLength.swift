/// How long an event lasts, in seconds. The two parts differ where daylight saving starts or ends.
struct EventLength {
    /// How far the clock moves on: a day from noon ends at noon.
    var onClock = 0
    /// Time that passes after that, whatever the clock does.
    var elapsed = 0
}

extension EventLength {
    private static let units: [Character: Int] = ["W": 604_800, "D": 86_400, "H": 3_600, "M": 60, "S": 1]

    /// Reads a duration such as `P3D`, `P1W` or `P2DT20H`.
    init?(duration: some StringProtocol) {
        let text = duration.uppercased().drop { $0 == "+" }
        guard text.first == "P", text.count > 2 else { return nil }
        var digits = ""
        var isInTime = false
        for character in text.dropFirst() {
            if character.isNumber {
                digits.append(character)
            } else if character == "T" {
                isInTime = true
            } else {
                guard let unit = Self.units[character], isInTime == (unit < 86_400), let count = UInt32(digits) else {
                    return nil
                }
                if isInTime { elapsed += Int(count) * unit } else { onClock += Int(count) * unit }
                guard onClock + elapsed < 1 << 40 else { return nil }
                digits = ""
            }
        }
        guard digits.isEmpty else { return nil }
    }
}
