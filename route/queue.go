package route

import "container/heap"

// A job is one stage of a node's menu.
type job struct {
	node       *node
	rank, base float64
	order      uint32 // settles ties
	stage      uint8
}

// queue is a heap of jobs.
type queue struct {
	jobs  []job
	added uint32
}

// add queues a job at a rank of its base and some extra.
func (q *queue) add(n *node, stage int, base, extra float64) {
	q.added++
	q.jobs = append(q.jobs, job{n, base + extra, base, q.added, uint8(stage)})
	heap.Fix(q, len(q.jobs)-1) // heap.Push would allocate
}

func (q *queue) reorder() { heap.Init(q) }

func (q *queue) Len() int      { return len(q.jobs) }
func (q *queue) Swap(i, j int) { q.jobs[i], q.jobs[j] = q.jobs[j], q.jobs[i] }
func (q *queue) Push(j any)    { q.jobs = append(q.jobs, j.(job)) }

func (q *queue) Less(i, j int) bool {
	a, b := &q.jobs[i], &q.jobs[j]
	return a.rank < b.rank || a.rank == b.rank && a.order < b.order
}

func (q *queue) Pop() any {
	last := q.jobs[len(q.jobs)-1]
	q.jobs = q.jobs[:len(q.jobs)-1]
	return last
}
