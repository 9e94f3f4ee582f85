/** Not among the game's own sheets, which a single player downloads. */
export const styles = `
.hadal-name-tag {
  position: absolute;
  top: 0;
  left: 0;
  padding: 0.1em 0.55em;
  border-radius: 0.8em;
  background: var(--hadal-glass);
  font-weight: 600;
  white-space: nowrap;
  will-change: transform;
}
.hadal-name-tag[data-away] {
  color: var(--hadal-faint);
  font-weight: 400;
}
.hadal-name-tag > span {
  color: var(--hadal-faint);
  font-weight: 400;
}
.hadal-panel.hadal-crew {
  padding: 0.45em 0.8em;
}
.hadal-view.hadal-crew ul,
.hadal-players ul.hadal-roll {
  display: grid;
  margin: 0;
  padding: 0;
  list-style: none;
}
.hadal-view.hadal-crew li,
.hadal-players .hadal-roll li {
  display: flex;
  gap: 1em;
  justify-content: space-between;
  min-width: 0;
}
.hadal-crew bdi,
.hadal-roll bdi {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.hadal-crew bdi {
  max-width: 9em;
}
.hadal-crew li > span,
.hadal-roll li > span {
  color: var(--hadal-faint);
  white-space: nowrap;
}
.hadal-players {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 0.45em;
}
.hadal-players h3 {
  margin: 0.6em 0 0;
}
.hadal-players .hadal-roll li {
  padding: 0.35em 0.7em;
  border-radius: 0.55em;
}
.hadal-players .hadal-roll li:nth-child(odd) {
  background: rgb(255 255 255 / 6%);
}
@container (height < 480px) or (width < 560px) {
  .hadal-view.hadal-crew {
    display: none;
  }
}
`;
