! Fortran passes bounds by reference, and has logicals and MIN of its own.
! REQUIRES: fortran
! RUN: %gfortran -O2 -fno-inline -fno-ipa-cp -fplugin-arg-superopt-only=split %dump %s -o %t \
! RUN:   | FileCheck %s
! RUN: %run %t

! CHECK-DAG: SPLIT: smooth_: {{.*}} a loop for each range
subroutine smooth(a, o, n)
  integer :: n, i, a(n), o(n)
  do i = 1, n
    o(i) = a(max(i - 1, 1)) + a(min(i + 1, n))
  end do
end subroutine

! CHECK-DAG: SPLIT: total_: {{.*}} once found
subroutine total(a, n, s, first)
  integer :: n, i, s, first, a(n)
  logical :: found
  found = .false.
  s = 0
  do i = 1, n
    if (.not. found .and. a(i) > 90) then
      found = .true.
      first = i
    end if
    s = s + a(i)
  end do
end subroutine

program main
  integer :: i, s, first, a(300), o(300)
  a = [(i, i = 1, 300)]
  call smooth(a, o, 300)
  call total(o, 300, s, first)
  if (o(1) /= 3 .or. o(300) /= 599 .or. s /= 90300 .or. first /= 46) stop 1
end program
