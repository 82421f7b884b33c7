package cache

// memory holds entries in two generations. When the young one has taken in half the limit, the old one
// is forgotten, but for the entries that were asked for since.
type memory struct {
	limit      int
	young, old map[Key]string
	youngBytes int
}

func (m *memory) get(key Key) (string, bool) {
	value, ok := m.young[key]
	if !ok {
		if value, ok = m.old[key]; ok {
			m.put(key, value)
		}
	}
	return value, ok
}

func (m *memory) put(key Key, value string) {
	m.remove(key)
	if m.young == nil || m.youngBytes+len(value) > m.limit/2 {
		m.old, m.young, m.youngBytes = m.young, map[Key]string{}, 0
	}
	m.young[key] = value
	m.youngBytes += len(value)
}

func (m *memory) remove(key Key) {
	m.youngBytes -= len(m.young[key])
	delete(m.young, key)
	delete(m.old, key)
}
