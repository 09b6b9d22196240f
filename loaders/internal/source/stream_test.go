package source

import (
	"io"
	"testing"

	"github.com/assay/assay/internal/testenv"
)

func TestTablesBecomeRecords(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"columns in different orders": {
			`{"id": {"0": "a", "1": "b", "2": "c"}, "ok": {"0": true, "2": [` + "\n" + `1], "1": false}}`,
			`{"Unnamed: 0":0,"id":"a","ok":true}` + "\n" + `{"Unnamed: 0":1,"id":"b","ok":false}` + "\n" +
				`{"Unnamed: 0":2,"id":"c","ok":[ 1]}` + "\n",
		},
		"data before their names": {
			`{"data": [["a", 1], ["b", 0]], "index": ["07", 8], "columns": ["id", 5]}`,
			`{"Unnamed: 0":"07","id":"a","5":1}` + "\n" + `{"Unnamed: 0":8,"id":"b","5":0}` + "\n",
		},
		"points that group thousands": {
			"id;ok;tokens;version\n1.200;0,5;1.200;1.200\n2;1;560;0.9\n",
			"\n" + `{"id":"1.200","ok":"0,5","tokens":"1200","version":"1.200"}` + "\n" +
				`{"id":"2","ok":"1","tokens":"560","version":"0.9"}`,
		},
		"points beside a list of ids": {
			"id;gold;seconds\n1;3,7;1.200\n", "\n" + `{"id":"1","gold":"3,7","seconds":"1.200"}`,
		},
		"topics that take turns": {
			"1 Q0 a 1 3 t\n2 Q0 b 1 3 t\n# a comment\n3 Q0 c 1 3 t\n1\u00a0Q0 d 1 4 t\n3\tQ0  e 1 2 t x\r\n",
			`{"trec_topic":"1","tag":"t","documents":["d","a"]}` + "\n" +
				`{"trec_topic":"2","tag":"t","documents":["b"]}` + "\n" +
				`{"trec_topic":"3","tag":"t","documents":["c","e"]}` + "\n",
		},
	} {
		text := testenv.Must(testenv.Must(OfBytes(t.Context(), name, []byte(c.text), Options{})).Open(nil))
		if got, err := io.ReadAll(text); string(got) != c.want || err != nil {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
		text.Close()
	}
}
