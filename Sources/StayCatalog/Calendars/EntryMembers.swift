import StayFormats

/// The members of one calendar entry by their meaning. A catalog has tens of millions, so emptying it is one store.
struct EntryMembers {
    /// A lower rank is a better name.
    typealias Member = (value: Value, rank: Int)

    private var members = InlineArray<32, Member?>(repeating: nil)
    /// A bit for each of `members` that is of this entry.
    private var present: UInt32 = 0

    subscript(field: CalendarField) -> Member? {
        @inline(__always) get { present >> field.rawValue & 1 == 0 ? nil : members[field.rawValue] }
        @inline(__always) set {
            members[field.rawValue] = newValue
            present = newValue == nil ? present & ~(1 << field.rawValue) : present | 1 << field.rawValue
        }
    }

    /// Whether it has `first`, or a field that is declared after it.
    func hasAny(from first: CalendarField) -> Bool { present >> first.rawValue != 0 }

    mutating func removeAll() { present = 0 }
}
