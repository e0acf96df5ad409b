// Package learner judges which of some options a text is most like, if any. It
// knows nothing of negation or of conversations.
//
// A [Learner] turns the [Sample] texts of a [Choice] into a [Lesson], which
// holds a support vector machine for each option (train.go, svm.go). The
// machines weigh a text's words (terms.go) and, if there is a [Reader], its
// meaning. [Learner.Examine] measures a text against the lesson, [Lesson.Judge]
// turns that [Evidence] into probabilities (calibration.go), and [Settle] shares
// out the doubt that is left.
//
// Lessons are kept in memory and on disk, so each is learnt once.
package learner

import (
	"context"
	"io"

	"github.com/turnout/turnout/internal/hub"
)

// A Learner learns lessons and keeps them. It is safe for concurrent use.
type Learner struct {
	reader   *Reader // nil when matching words alone
	memory   *memory
	disk     disk
	progress io.Writer
}

// New returns a learner that reads with r, or matches words alone if r is nil.
// Learners that give the same model name share their lessons on disk.
func New(r *Reader, model string, opts hub.Options) *Learner {
	return &Learner{reader: r, memory: newMemory(), disk: openDisk(opts.CacheDir, model), progress: opts.Progress}
}

// Lesson returns all that there is to learn about c's options.
func (lr *Learner) Lesson(ctx context.Context, c Choice) (*Lesson, error) {
	return lr.lesson(ctx, c, lr.reader)
}

// LessonFor returns the lesson to judge text by, which is of words alone if the
// encoder cannot read the text.
func (lr *Learner) LessonFor(ctx context.Context, c Choice, text string) (*Lesson, error) {
	if lr.reader != nil && lr.reader.Reads(text) {
		return lr.lesson(ctx, c, lr.reader)
	}
	return lr.lesson(ctx, c, nil)
}

// lesson looks in memory and on disk before it learns afresh with r.
func (lr *Learner) lesson(ctx context.Context, c Choice, r *Reader) (*Lesson, error) {
	key := c.key()
	if r == nil {
		key += "-words"
	}
	return lr.memory.get(ctx, key, func() (*Lesson, error) {
		if l := lr.disk.load(key); l != nil {
			return l, nil
		}
		l, err := lr.learn(ctx, c, r)
		if err != nil {
			return nil, err
		}
		if c.recurs() {
			lr.disk.save(key, l)
		}
		return l, nil
	})
}
