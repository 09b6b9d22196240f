package loaders

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/assay/assay/internal/option"
	"github.com/assay/assay/internal/words"
	"github.com/assay/assay/internal/work"
	"github.com/assay/assay/loaders/internal/draft"
	"github.com/assay/assay/loaders/internal/infer"
	"github.com/assay/assay/loaders/internal/naming"
	"github.com/assay/assay/loaders/internal/source"
	"github.com/assay/assay/loaders/mapping"
	"github.com/assay/assay/loaders/runs"
)

// A folder holds pieces, which make one run together, and other files, which are read by themselves.
type folder struct {
	pieces []source.Piece
	others []string
}

// loadFolder reads every result file under root. The files of one folder that each hold a single
// question, or that are logs, make one run together, and so do folders of one question each and
// numbered files of different questions; any other file is read by itself.
func (l *loader) loadFolder(root string) ([]*draft.Run, error) {
	folders, err := l.survey(root)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", root, err)
	}
	var drafts []*draft.Run
	var skipped []string
	for _, path := range naming.SortedKeys(folders) {
		f := folders[path]
		if len(f.pieces) > 0 {
			found, err := l.loadPieces(path, f.pieces)
			if errors.Is(err, source.ErrNoRecords) && len(folders) > 1 {
				skipped = append(skipped, filepath.Base(path)+"/")
			} else if err != nil {
				return nil, err
			}
			drafts = append(drafts, found...)
		}
		for _, s := range seriesIn(path, f.others) {
			// A mapping written for the questions would make a run of the summary beside them.
			if l.Mapping != "" && len(f.pieces) > 0 && infer.IsAboutRun(naming.OfFile(s.files[0])) {
				skipped = append(skipped, filepath.Base(s.files[0]))
				continue
			}
			found, empty, err := l.loadSeries(s)
			if err != nil {
				return nil, err
			}
			drafts, skipped = append(drafts, found...), append(skipped, empty...)
		}
	}
	if len(drafts) == 0 {
		return nil, fmt.Errorf("%s: the folder has no file of per-question results; name one file to see why", root)
	}
	if l.Gold == "" {
		drafts = withoutUnscorable(drafts)
	}
	if len(skipped) > 0 {
		drafts[0].Find(runs.Note, "files-skipped", "no per-question results were found in %s", words.Some(skipped))
	}
	return drafts, nil
}

// withoutUnscorable leaves out ranked lists that have no gold, such as a retrieval log beside the
// verdicts, unless there is nothing else.
func withoutUnscorable(drafts []*draft.Run) (kept []*draft.Run) {
	var left []string
	for _, run := range drafts {
		if run.HasLists && len(run.Scores()) == 0 && !run.Has(draft.HasGold) {
			left = append(left, filepath.Base(run.Path))
		} else {
			kept = append(kept, run)
		}
	}
	if left == nil || !slices.ContainsFunc(kept, (*draft.Run).HasResults) {
		return drafts
	}
	kept[0].Find(runs.Note, "files-skipped", "the ranked lists in %s have no gold; pass it as %s to score them",
		words.Some(slices.Compact(left)), option.Gold)
	return kept
}

// survey sorts the files under root into pieces and others, by folder.
func (l *loader) survey(root string) (map[string]*folder, error) {
	names := mapping.FileNames()
	if l.mapping.Files != "" {
		names = []string{l.mapping.Files}
	}
	listed, named, err := source.ListFolders(root, names)
	if err != nil {
		return nil, err
	}
	// Where a format names its files, the rest are the tasks' own.
	if named != nil {
		pieces, err := source.ReadNamed(l.ctx, root, named)
		return map[string]*folder{filepath.Clean(root): {pieces: pieces}}, err
	}
	folders := map[string]*folder{}
	for _, path := range naming.SortedKeys(listed) {
		if folders[path], err = l.sortFiles(listed[path]); err != nil {
			return nil, err
		}
	}
	return folders, l.gatherLonePieces(folders)
}

func (l *loader) sortFiles(paths []string) (*folder, error) {
	slices.SortFunc(paths, naming.Compare)
	all := make([]source.Piece, len(paths))
	if err := work.Each(l.ctx, len(paths), func(i int) (err error) {
		all[i], err = source.ReadPiece(l.ctx, paths[i], l.mapping.Prefix, infer.AsRecord)
		return err
	}); err != nil {
		return nil, err
	}
	f := &folder{}
	for _, p := range all {
		if p.Records != nil {
			f.pieces = append(f.pieces, p)
		} else if !strings.HasSuffix(p.Path, ".log") {
			f.others = append(f.others, p.Path)
		}
	}
	return f, nil
}

// gatherLonePieces gives a folder the pieces of the folders in it, where those have one question
// each, in files of one name.
func (l *loader) gatherLonePieces(folders map[string]*folder) error {
	lone := map[string][]source.Piece{} // by the folder around theirs and the file's name
	for _, path := range naming.SortedKeys(folders) {
		p, err := l.lonePiece(path, folders[path])
		if err != nil {
			return err
		}
		if key := filepath.Join(filepath.Dir(path), filepath.Base(p.Path)); len(p.Records) == 1 {
			lone[key] = append(lone[key], p)
		}
	}
	for _, key := range naming.SortedKeys(lone) {
		siblings, around := lone[key], filepath.Dir(key)
		if len(siblings) == 1 {
			continue
		}
		parent := cmp.Or(folders[around], &folder{})
		parent.pieces, folders[around] = append(parent.pieces, siblings...), parent
		for _, p := range siblings {
			own := folders[filepath.Dir(p.Path)]
			own.pieces = slices.DeleteFunc(own.pieces, func(other source.Piece) bool { return other.Path == p.Path })
			own.others = slices.DeleteFunc(own.others, func(path string) bool { return path == p.Path })
		}
	}
	return nil
}

// lonePiece returns the one question that a folder is about, if it is, with the folder's name for an
// id where it has none. A file named like a summary, such as result.json, must pass or fail it.
func (l *loader) lonePiece(path string, f *folder) (source.Piece, error) {
	asRecord := func(text []byte, _ string) []byte {
		if len(f.pieces) == 0 && !slices.ContainsFunc(gjson.GetBytes(text, "@values").Array(), gjson.Result.IsBool) {
			return nil
		}
		name := filepath.Base(path)
		if record := infer.AsRecord(text, name); record != nil {
			return record
		}
		return infer.AsRecord(source.WithMember(text, "id", name), name)
	}
	switch {
	case len(f.pieces) == 1:
		return source.ReadPiece(l.ctx, f.pieces[0].Path, l.mapping.Prefix, asRecord)
	case len(f.pieces) == 0 && len(f.others) == 1:
		return source.ReadPiece(l.ctx, f.others[0], l.mapping.Prefix, asRecord)
	}
	return source.Piece{}, nil
}
