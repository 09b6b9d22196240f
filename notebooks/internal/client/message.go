package client

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// An Object is a JSON object.
type Object = map[string]any

// A Message is something that the kernel sent.
type Message struct {
	Type    string
	Content Object

	parent string
}

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// After the delimiter come the signature, header, parent's header, metadata and content.
var delimiter = []byte("<IDS|MSG>")

func sign(parts [][]byte, key string) []byte {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write(bytes.Join(parts, nil))
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func encode(id, kind string, content Object, key string) [][]byte {
	var parts [][]byte
	own := header{ID: id, Type: kind, Session: "assay", Date: time.Now().UTC().Format(time.RFC3339), Version: "5.3"}
	for _, part := range []any{own, Object{}, Object{}, content} {
		encoded, _ := json.Marshal(part) // requests hold only text, numbers and bools
		parts = append(parts, encoded)
	}
	return append([][]byte{delimiter, sign(parts, key)}, parts...)
}

func decode(frames [][]byte, key string) (message Message, ok bool) {
	frames = frames[1+slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, delimiter) }):]
	var own, parent header
	ok = len(frames) >= 5 && hmac.Equal(frames[0], sign(frames[1:5], key)) &&
		json.Unmarshal(frames[1], &own) == nil && json.Unmarshal(frames[2], &parent) == nil &&
		json.Unmarshal(frames[4], &message.Content) == nil
	message.Type, message.parent = own.Type, parent.ID
	return message, ok
}

func (r *Response) add(message Message) {
	last := len(r.Outputs) - 1
	switch {
	case strings.HasSuffix(message.Type, "_reply"):
		r.Reply = message.Content
	case message.Type == "status":
		r.idle = message.Content["execution_state"] == "idle"
	case message.Type == "stream" && last >= 0 && r.Outputs[last].Content["name"] == message.Content["name"]:
		// Where a stream is cut depends on timing.
		earlier, _ := r.Outputs[last].Content["text"].(string)
		later, _ := message.Content["text"].(string)
		r.Outputs[last].Content["text"] = earlier + later
	case slices.Contains([]string{"stream", "execute_result", "display_data", "error", "comm_close"}, message.Type):
		r.Outputs = append(r.Outputs, message)
	}
}

// Shown returns the form of the given MIME type of the last output that has one, or "".
func (r *Response) Shown(mimeType string) string {
	for _, output := range slices.Backward(r.Outputs) {
		data, _ := output.Content["data"].(Object)
		if form, has := data[mimeType].(string); has {
			return form
		}
	}
	return ""
}
