import{A as h,Ba as C,D as b,Da as O,L as r,N as y,R as v,T as w,Y as x,b as a,da as E,h as u,i as f,qa as I,qb as T,ra as G,ta as k,ua as D,va as i,ya as M,z as m,za as S}from"./chunk-VMRLJHGP.js";import"./chunk-NLJBF4XX.js";function A(t,n,o){let e=u("game",t.id);if(t.status===n?.status||location.hash===e)return;let s=M.value,p=s?.result!==void 0&&x(s,t),l=E(k(t)),c=I(t);if(t.result){let d=c?c===t.result.causedBy:t.result.reason===12;n?.status===1&&!d&&r({text:S(t.result)})}else t.status===1?o&&!c&&!p&&r({text:m.announce.invited(l),about:e}):(o?D(t)||t.tournamentId:F(t))&&(C(t.id),(p||location.hash===u("tournament",t.tournamentId)||t.tournamentId!==""&&i(t))&&!(s&&i(s))?f(t):r({text:m.announce.started(l),about:e}))}function F(t){let n=t.ply===0||t.ply===1&&G(t);return t.tournamentId!==""&&i(t)&&n}function L(){let t,n=o=>{let e=o.target instanceof Element?o.target.closest("a, button"):null,s=e?.textContent;o.detail<=1?t={control:e,text:s}:e&&(e!==t?.control||s!==t.text)&&(o.preventDefault(),o.stopPropagation())};addEventListener("click",n,{capture:!0})}function N(){let t=[];addEventListener("focusin",n=>{t=n.composedPath().filter(o=>o instanceof HTMLElement)}),new MutationObserver(()=>{if(t[0]?.isConnected!==!1||document.activeElement!==document.body)return;let o=t.find(e=>e.isConnected&&e.offsetParent)??document.querySelector("main");o&&o.tabIndex<0&&(o.tabIndex=-1),o?.focus({preventScroll:!0})}).observe(document.body,{childList:!0,subtree:!0})}w();h().then(()=>{a(O(T,{}),document.body),N(),L(),b(),y(),v(A)});
/*!
The Crownhead board is under the MIT licence. Its bundle includes:

Preact            MIT, Copyright (c) 2015-present Jason Miller
Preact Signals    MIT, Copyright (c) 2022-present Preact Team
Protobuf-ES       Apache-2.0, Copyright 2021-2026 Buf Technologies, Inc.
                  and BSD-3-Clause, Copyright 2008 Google Inc.
Connect-ES        Apache-2.0, Copyright 2021-2026 The Connect Authors

The licences: https://spdx.org/licenses/MIT, https://spdx.org/licenses/Apache-2.0 and
https://spdx.org/licenses/BSD-3-Clause.
*/
