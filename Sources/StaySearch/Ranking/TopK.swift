/// The least `capacity` elements seen so far, in a heap with the greatest of them on top.
struct TopK<Element: Comparable> {
    private let capacity: Int
    private var heap: [Element] = []

    /// - Precondition: `capacity` is at least 1.
    init(capacity: Int) {
        self.capacity = capacity
        heap.reserveCapacity(min(capacity, 1_024))
    }

    /// Offers an element. Returns the greatest that is kept, once there are `capacity` of them.
    /// - Complexity: O(log capacity).
    mutating func admit(_ element: Element) -> Element? {
        if heap.count < capacity {
            heap.append(element)
            var child = heap.count - 1
            while child > 0, heap[(child - 1) / 2] < element {
                heap[child] = heap[(child - 1) / 2]
                child = (child - 1) / 2
            }
            heap[child] = element
        } else if element < heap[0] {
            var parent = 0
            while case var child = 2 * parent + 1, child < heap.count {
                if child + 1 < heap.count, heap[child] < heap[child + 1] { child += 1 }
                guard element < heap[child] else { break }
                heap[parent] = heap[child]
                parent = child
            }
            heap[parent] = element
        }
        return heap.count == capacity ? heap[0] : nil
    }
}
