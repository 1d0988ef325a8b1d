import Synchronization

/// The processor time that each shape of request has lately taken. It takes no lock, and never grows.
///
/// Shapes that share a slot push each other out, and updates that cross may lose one. Either only spoils a guess.
final class CostTable: Sendable {
    /// The top half of a shape, above its cost in microseconds.
    private final class Slot: Sendable {
        let packed = Atomic<UInt64>(0)
    }

    private let slots = (0..<4096).map { _ in Slot() }

    /// Nil if no such request has run.
    func cost(of shape: UInt64) -> Duration? {
        let packed = slot(of: shape).packed.load(ordering: .relaxed)
        return packed != 0 && packed >> 32 == shape >> 32 ? .microseconds(packed & 0xFFFF_FFFF) : nil
    }

    /// Moves the guess a quarter of the way, so that one odd request does not decide it.
    func record(_ taken: Duration, for shape: UInt64) {
        store(cost(of: shape).map { $0 + (taken - $0) / 4 } ?? taken, for: shape)
    }

    /// For a request that has not finished.
    func record(atLeast taken: Duration, for shape: UInt64) {
        if taken > cost(of: shape) ?? .zero { store(taken, for: shape) }
    }

    private func store(_ cost: Duration, for shape: UInt64) {
        let microseconds = UInt64(UInt32(clamping: max(1, cost.wholeMicroseconds)))
        slot(of: shape).packed.store((shape & ~0xFFFF_FFFF) | microseconds, ordering: .relaxed)
    }

    private func slot(of shape: UInt64) -> Slot { slots[Int(shape % UInt64(slots.count))] }
}
