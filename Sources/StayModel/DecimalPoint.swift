extension Array where Element: BinaryInteger {
    /// Whether these code points have a point or a comma between digits at `index`. Before exactly three digits it
    /// is taken to group thousands.
    @inlinable
    package func hasDecimalPoint(at index: Int) -> Bool {
        func isDigit(_ scalar: Element) -> Bool { (0x30...0x39).contains(scalar) }
        guard self[index] == 0x2E || self[index] == 0x2C, index > 0, isDigit(self[index - 1]) else { return false }
        let following = self[(index + 1)...].prefix(4).prefix(while: isDigit).count
        return following > 0 && following != 3
    }
}
